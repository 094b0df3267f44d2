"""A race's room: who is in it (by id), what they will play and when. Times are passed in."""

from collections.abc import Set
from dataclasses import dataclass, field, replace
from enum import StrEnum

from games.engine.cards import Deck
from games.refusals import Reason, Refused

MIN_RACERS = 2
MAX_RACERS = 40
COUNTDOWN_MS = 4000
DEFAULT_LIMIT_MS = 10 * 60_000
LOBBY_LIFETIME_MS = 24 * 60 * 60_000


class Pace(StrEnum):
    """How fast a computer rival plays."""

    STROLL = "stroll"
    STEADY = "steady"
    SWIFT = "swift"


@dataclass(frozen=True, slots=True, kw_only=True)
class Entrant:
    """A person with a game, the ghost of a person's game, or a computer rival."""

    player: int | None = None
    game: str | None = None
    ghost_log: str | None = None
    pace: Pace | None = None
    ready: bool = False
    seat: int = 0

    @property
    def is_person(self) -> bool:
        return self.game is not None

    @property
    def wins_key(self) -> str:
        is_ghost = not (self.is_person or self.pace)  # Its owner may be racing it.
        return "ghost" if is_ghost else str(self.pace or self.player)


@dataclass(frozen=True, slots=True, kw_only=True)
class Room:
    code: str = ""
    """Empty in a draft that has not been stored."""
    host: int
    created_at: int
    rules: str
    difficulty: str
    deck: Deck
    line: str = ""
    """A way to win the deck, for computer rivals."""
    limit_ms: int = DEFAULT_LIMIT_MS
    auto_start: bool = True
    entrants: tuple[Entrant, ...] = ()
    seats_given: int = 0
    removed: tuple[int, ...] = ()
    waiting: tuple[int, ...] = ()
    """Spectators who want a seat in the rematch."""
    starts_at: int | None = None
    last_call_at: int | None = None
    """When the race ends early, if nobody plays on."""
    stopped_at: int | None = None
    """When it was cut short, by its host or by the last call. No ghost moves after that."""
    ended: bool = False
    archived: bool = False
    wins: dict[str, int] = field(default_factory=dict)
    """Races won before this one in its run of rematches, by `Entrant.wins_key`."""
    previous: str | None = None
    rematch: str | None = None
    challenge: str | None = None

    @property
    def people(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants if entrant.is_person]

    @property
    def player_ids(self) -> set[int]:
        """Of everyone whose name is shown, the owners of ghosts too."""
        return {entrant.player for entrant in self.entrants if entrant.player}

    @property
    def known_ids(self) -> tuple[int, ...]:
        """Of everyone who has a part here, those with a seat first."""
        seated = (entrant.player for entrant in self.people if entrant.player)
        winners = (int(key) for key in self.wins if key.isdigit())
        return (*seated, self.host, *self.removed, *self.waiting, *winners)

    @property
    def is_supervised(self) -> bool:
        """Whether its host has given up their seat and decides when to start, as a teacher does."""
        return not (self.auto_start or self.entrant_of(self.host))

    @property
    def expires_at(self) -> int:
        """If it has not started by then."""
        return self.created_at + LOBBY_LIFETIME_MS

    def entrant_of(self, player: int | None) -> Entrant | None:
        return next((entrant for entrant in self.people if entrant.player == player), None)


def seat(room: Room, entrant: Entrant, now: int) -> Room:
    """Seats a newcomer. Someone already seated keeps the seat."""
    if entrant.is_person and room.entrant_of(entrant.player):
        return room
    require_lobby(room)
    _require_welcome(room, entrant.player)
    if len(room.entrants) >= MAX_RACERS:
        raise _all_seats_taken()
    if entrant.pace and any(other.pace is entrant.pace for other in room.entrants):
        return room
    number = room.seats_given + 1
    entrants = (*room.entrants, replace(entrant, seat=number))
    return _start_if_ready(replace(room, entrants=entrants, seats_given=number), now)


def set_ready(room: Room, player: int, ready: bool, now: int) -> Room:
    entrant = room.entrant_of(player)
    if entrant is None:
        raise Refused(Reason.NOT_SEATED, "Join the race first.")
    if entrant.ready == ready:
        return room
    require_lobby(room)
    return _start_if_ready(_swap(room, replace(entrant, ready=ready)), now)


def unseat(room: Room, number: int, now: int, *, for_good: bool = False) -> Room:
    require_lobby(room)
    leaving = next((entrant for entrant in room.entrants if entrant.seat == number), None)
    if leaving is None:
        return room
    room = replace(room, entrants=tuple(other for other in room.entrants if other is not leaving))
    if for_good and leaving.player is not None:
        room = replace(room, removed=(*room.removed, leaving.player))
    return _start_if_ready(room, now)


def readmit(room: Room, players: Set[int]) -> Room:
    require_lobby(room)
    return replace(room, removed=tuple(each for each in room.removed if each not in players))


def wait_for_rematch(room: Room, player: int) -> Room:
    if room.entrant_of(player) or player in room.waiting:
        return room
    _require_welcome(room, player)
    if room.starts_at is None:
        raise Refused(Reason.NOT_STARTED, "This race has not started. You can still join it.")
    if len(room.people) + len(room.waiting) >= MAX_RACERS:
        raise _all_seats_taken()
    return replace(room, waiting=(*room.waiting, player))


def leave(room: Room, player: int, now: int, *, keep_hosting: bool) -> Room:
    require_lobby(room)
    if player == room.host and keep_hosting:
        # A class arrives one by one: the first two to be ready must not start without the rest.
        room = replace(room, auto_start=False)
    elif player == room.host:
        heirs = (entrant.player for entrant in room.people if entrant.player != player)
        room = replace(room, host=next(heirs, None) or player)
    entrant = room.entrant_of(player)
    return unseat(room, entrant.seat, now) if entrant else room


def reconfigure(room: Room, changed: Room, now: int) -> Room:
    """Accepts the host's new settings. People who were ready for other terms are asked again."""
    require_lobby(room)
    if (changed.deck, changed.limit_ms) != (room.deck, room.limit_ms):
        entrants = tuple(replace(each, ready=not each.is_person) for each in room.entrants)
        changed = replace(changed, entrants=entrants)
    return _start_if_ready(changed, now)


def start(room: Room, host: int, now: int) -> Room:
    """Starts with the host and whoever is ready. The others watch, and wait for the rematch."""
    if room.starts_at is not None:
        return room
    if not can_start(room, host):
        raise Refused(Reason.TOO_FEW_RACERS, "A race needs two racers who are ready.")
    return replace(_with_those_ready(room, host), starts_at=now + COUNTDOWN_MS)


def can_start(room: Room, host: int) -> bool:
    return _has_field(_with_those_ready(room, host))


def acting_host(room: Room, present: Set[int]) -> int:
    """The host, or while the host is away the first racer who is here."""
    candidates = (room.host, *(entrant.player for entrant in room.people))
    return next((player for player in candidates if player and player in present), room.host)


def require_lobby(room: Room) -> None:
    if room.starts_at is not None:
        raise Refused(Reason.RACE_STARTED, "This race has started. Watch, and join the rematch.")


def _require_welcome(room: Room, player: int | None) -> None:
    if player in room.removed:
        raise Refused(Reason.FORBIDDEN, "The host removed you from this race. You can watch it.")


def _all_seats_taken() -> Refused:
    return Refused(
        Reason.FULL, "All %(seats)s seats are taken. You can watch this race.", seats=MAX_RACERS
    )


def _has_field(room: Room) -> bool:
    return len(room.entrants) >= MIN_RACERS and bool(room.people)


def _with_those_ready(room: Room, host: int) -> Room:
    racers = [each for each in room.entrants if each.ready or each.player == host]
    return replace(
        room,
        entrants=tuple(replace(each, ready=True) for each in racers),
        waiting=tuple(each.player for each in room.people if each.player and each not in racers),
    )


def _start_if_ready(room: Room, now: int) -> Room:
    if room.auto_start and _has_field(room) and all(entrant.ready for entrant in room.entrants):
        return replace(room, starts_at=now + COUNTDOWN_MS)
    return room


def _swap(room: Room, entrant: Entrant) -> Room:
    entrants = tuple(entrant if other.seat == entrant.seat else other for other in room.entrants)
    return replace(room, entrants=entrants)
