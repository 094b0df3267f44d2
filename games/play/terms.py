"""What is fixed when a game begins, and how that is written in the live store."""

from dataclasses import dataclass
from datetime import date

import orjson

from games.engine.cards import Deck
from games.engine.deals import Deal
from games.engine.moves import TimedMove, parse_move
from games.engine.rules import RULE_SETS
from games.live.store import Entry
from games.models import FORMAT, Kind


@dataclass(frozen=True, slots=True)
class Terms:
    """A race game's deal and times are not in its own record: its room supplies them."""

    id: str
    kind: Kind
    owner: int | None
    rules: str = ""
    deck: str = ""
    started_at: int = 0
    closes_at: int = 0
    difficulty: str = ""
    day: date | None = None
    race: str = ""
    helped: bool = False
    format: int = FORMAT

    @property
    def cards(self) -> Deck:
        return tuple(self.deck.split())

    @property
    def deal(self) -> Deal:
        return Deal.of(RULE_SETS[self.rules], self.cards)

    def elapsed_ms(self, at: int) -> int:
        return max(0, min(at, self.closes_at) - self.started_at)

    def timed(self, entries: list[Entry]) -> list[TimedMove]:
        return [TimedMove(self.elapsed_ms(at), parse_move(text)) for at, text in entries]


def game_key(game_id: str) -> str:
    return f"game:{game_id}"


def terms_header(terms: Terms) -> str:
    return orjson.dumps(terms).decode()


def parse_terms(header: str) -> Terms:
    fields = orjson.loads(header)
    day = fields["day"] and date.fromisoformat(fields["day"])
    return Terms(**fields | {"kind": Kind(fields["kind"]), "day": day})
