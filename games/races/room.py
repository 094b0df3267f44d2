"""A race's room: who is in it (by id), what they will play and when."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from games.engine.cards import Deck

MIN_RACERS = 2
MAX_RACERS = 40
MAX_PUPILS = 100
ROUND_CHOICES = (1, 3, 5)
COUNTDOWN_MS = 4000
DEFAULT_LIMIT_MS = 10 * 60_000
LOBBY_LIFETIME_MS = 24 * 60 * 60_000
BREAK_MS = 6000
"""From the end of a round to the next one's countdown."""
LONGEST_HOLD_MS = 30 * 60_000


class Pace(StrEnum):
    """How fast a computer rival plays."""

    STROLL = "stroll"
    STEADY = "steady"
    SWIFT = "swift"


@dataclass(frozen=True, slots=True, kw_only=True)
class Skill:
    """What is known of a player's strength: an estimate, and how far out it may be."""

    mu: float
    sigma: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Racer:
    """A person with a game, the ghost of a person's game, or a computer rival."""

    player: int | None = None
    game: str | None = None
    pace: Pace | None = None

    @property
    def is_person(self) -> bool:
        return self.game is not None

    @property
    def is_ghost(self) -> bool:
        return not (self.is_person or self.pace)

    @property
    def key(self) -> str:
        """Names the racer in every round and rematch.

        A ghost does not go by its owner's id, because its owner may be racing against it.
        """
        return "ghost" if self.is_ghost else str(self.pace or self.player)


@dataclass(frozen=True, slots=True, kw_only=True)
class Entrant(Racer):
    ready: bool = False
    seat: int = 0
    ghost_log: str | None = None
    ghost_of: str | None = None
    """In a duel, the game that the ghost repeats."""
    skill: Skill | None = None
    """In a duel, the player's skill when their game began."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Place(Racer):
    """How a racer did in a round that is over."""

    rank: int
    cleared: bool
    cards: int
    """How many cards are gone from the pyramid."""
    time_ms: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Round:
    code: str
    places: tuple[Place, ...]


@dataclass(frozen=True, kw_only=True)
class Room:
    code: str = ""
    """Empty in a draft that has not been stored."""
    host: int
    created_at: int
    rules: str
    difficulty: str
    deck: Deck
    line: str = ""
    """A way to win the deck. Only rooms from before format 5 have it, and their rivals play it."""
    limit_ms: int = DEFAULT_LIMIT_MS
    auto_start: bool = True
    entrants: tuple[Entrant, ...] = ()
    seats_given: int = 0
    removed: tuple[int, ...] = ()
    waiting: tuple[int, ...] = ()
    """Spectators who want a seat in the next round, or in the rematch."""
    starts_at: int | None = None
    last_call_at: int | None = None
    """When the last call runs out and ends the race, if one has been made."""
    stopped_at: int | None = None
    """When it was cut short, by its host or by the last call. No ghost moves after that."""
    ended: bool = False
    ended_at: int = 0
    archived: bool = False
    wins: dict[str, int] = field(default_factory=dict)
    """Matches won before this one in its run of rematches, by `Racer.key`."""
    previous: str | None = None
    rematch: str | None = None
    """The next round, or after the last the first of the next match."""
    challenge: str | None = None

    # A match. A single race is a match of one round.
    rounds: int = 1
    rounds_planned: int = 0
    """What `rounds` was before the match was cut short. It is 0 if it was not."""
    forfeited: tuple[int, ...] = ()
    """Those whose leaving cut the match short. They come last, or a leader could leave and win."""
    past: tuple[Round, ...] = ()
    leaving: tuple[int, ...] = ()
    """Racers who want no seat in the next round."""
    is_held: bool = False
    is_moving_on: bool = False
    """The next round is being opened, so who is in it has been decided."""

    # A classroom.
    classroom: bool = False
    locked: bool = False
    aliases: dict[str, str] = field(default_factory=dict)
    """What each pupil is called here, by player id."""

    # A duel.
    duel: str = ""
    """The pairing that it was opened for."""
    away_since: dict[str, int] = field(default_factory=dict)
    """When each absent racer was first found gone, by `Racer.key`."""
    walked_out: tuple[int, ...] = ()
    """The seats of those who walked out."""

    @property
    def people(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants if entrant.is_person]

    @property
    def player_ids(self) -> set[int]:
        """The ids of the entrants, including the owners of ghosts."""
        return {entrant.player for entrant in self.entrants if entrant.player}

    @cached_property
    def known_ids(self) -> tuple[int, ...]:
        """The ids of everyone who has or had a part in this room, those with a seat first."""
        seated = (entrant.player for entrant in self.people if entrant.player)
        earlier = (place.player for each in self.past for place in each.places if place.player)
        named = (int(key) for key in (*self.wins, *self.aliases) if key.isdigit())
        everyone = (*seated, self.host, *self.removed, *self.waiting, *earlier, *named)
        return tuple(dict.fromkeys(everyone))

    @property
    def has_ghost(self) -> bool:
        return any(entrant.is_ghost for entrant in self.entrants)

    @property
    def capacity(self) -> int:
        return MAX_PUPILS if self.classroom else MAX_RACERS

    @property
    def is_supervised(self) -> bool:
        """Whether its host has given up their seat and decides when to start, as a teacher does."""
        return not (self.auto_start or self.entrant_of(self.host))

    @property
    def expires_at(self) -> int:
        """When the room is cleared away if it has not started."""
        return self.created_at + LOBBY_LIFETIME_MS

    @property
    def round(self) -> int:
        return len(self.past) + 1

    @property
    def full_rounds(self) -> int:
        """The number of rounds that the host chose, even if the match was cut short."""
        return self.rounds_planned or self.rounds

    @property
    def match_code(self) -> str:
        return self.past[0].code if self.past else self.code

    @property
    def is_last_round(self) -> bool:
        return self.round == self.rounds

    @property
    def next_round(self) -> str | None:
        """The next round's code, once that round is open."""
        return None if self.is_last_round else self.rematch

    @property
    def next_round_at(self) -> int | None:
        """When to open the next round. None unless this one has ended and that is still to do."""
        if not self.ended or self.is_last_round or self.rematch:
            return None
        return self.ended_at + (LONGEST_HOLD_MS if self.is_held else BREAK_MS)

    @property
    def is_settled(self) -> bool:
        """Whether it is ready for the archive, which is written once."""
        return self.ended and self.next_round_at is None

    def entrant_of(self, player: int | None) -> Entrant | None:
        return self._people_by_id.get(player)

    @cached_property
    def _people_by_id(self) -> dict[int | None, Entrant]:
        return {entrant.player: entrant for entrant in self.people}
