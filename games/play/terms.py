"""What is fixed when a game begins, and how that is written as its header in the live store."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from games.engine.cards import Deck
from games.engine.deals import Deal
from games.engine.game import Game, new_game
from games.engine.position import Position
from games.engine.rules import RULE_SETS
from games.formats import build, fields_of, read_json, write_json
from games.models import Kind
from games.refusals import Reason, Refused


@dataclass(frozen=True, slots=True, kw_only=True)
class Terms:
    id: str
    kind: Kind
    owner: int | None
    rules: str
    deck: str = ""
    """Empty while the game is only reserved."""
    started_at: int = 0
    """The game shows no card and takes no move before this time."""
    closes_at: int
    difficulty: str = ""
    day: date | None = None
    race: str = ""
    """The code of the game's race. It is only a label, which is copied to the result."""
    topic: str = ""
    """Where each move is announced, if others follow this game."""
    kept_until: int = 0
    """A final game stays in the live store until this time, for those who follow it."""
    helped: bool = False
    score_before_help: int | None = None
    can_pause: bool = False
    """Always false for a game begun before format 3. An older worker may have such a game open, and
    would take a pause in its log for damage."""
    credits_waits: bool = False
    """Whether `credit.py` applies: in a race or a ranked daily, unless begun before format 5."""
    stage: int | None = None
    """Its number in the Climb."""
    endgame: tuple[int, ...] = ()
    """The fields of the position that it begins in, unless that is the whole deal."""

    @property
    def cards(self) -> Deck:
        return tuple(self.deck.split())

    @property
    def deal(self) -> Deal:
        return Deal.of(RULE_SETS[self.rules], self.cards)

    @property
    def start(self) -> Position:
        return Position(*self.endgame)

    def new_game(self) -> Game:
        return new_game(self.deal, self.start)

    def require_whole_deal(self) -> None:
        """Refuses an endgame, which a link or a challenge cannot carry: they hold only a deck."""
        if self.endgame:
            raise Refused(
                Reason.BAD_OPTION,
                "An endgame is not a whole deal. Friends will find it in the Climb, as stage "
                "%(number)s.",
                number=self.stage or 0,
            )

    def elapsed_ms(self, at: int) -> int:
        """The time from the start to `at`, with pauses. `Progress.time_at` leaves them out."""
        return max(0, min(at, self.closes_at) - self.started_at)


class Header(NamedTuple):
    terms: Terms
    is_final: bool | None = False
    """Set with the last move, to spare a replay. None for a game begun in format 1."""


def game_key(game_id: str) -> str:
    return f"game:{game_id}"


def header_text(header: Header) -> str:
    return write_json({**fields_of(header.terms), "is_final": header.is_final})


def parse_header(text: str) -> Header:
    content = read_json(text)
    day = content["day"] and date.fromisoformat(content["day"])
    endgame = tuple(content.get("endgame", ()))
    terms = build(Terms, content, kind=Kind(content["kind"]), day=day, endgame=endgame)
    return Header(terms, content.get("is_final"))
