"""A race's phase and standings, as pure functions of its room, its games and the time."""

from collections.abc import Mapping, Set
from enum import StrEnum
from typing import NamedTuple

from games.engine.game import Game, Status, result_of
from games.engine.orderings import race_order, ranks
from games.engine.pyramid import FULL_SHAPE, PLACES
from games.races.room import Entrant, Room

LAST_CALL_MS = 60_000
IDLE_MS = 60_000
_GONE_AFTER_MS = 15_000

Games = Mapping[int, Game]
"""By seat. Empty before the start."""
Credits = Mapping[int, int]
"""By seat: the time credited to a game, and for a final one up to the point that counts."""


class Phase(StrEnum):
    LOBBY = "lobby"
    COUNTDOWN = "countdown"
    RUNNING = "running"
    OVER = "over"


class Standing(NamedTuple):
    """All that rivals and spectators see of a game. It names no card."""

    seat: int
    rank: int = 1
    status: Status = Status.WAITING
    score: int = 0
    time_ms: int = 0
    shape: int = FULL_SHAPE
    credit_ms: int = 0
    """The time taken off for network delay. It is 0 until the game is final."""

    @property
    def cards(self) -> int:
        """How many cards are gone from the pyramid."""
        return PLACES - self.shape.bit_count()


def phase(room: Room, games: Games, now: int) -> Phase:
    if room.starts_at is None:
        return Phase.LOBBY
    if room.ended or now >= room.starts_at + room.limit_ms:
        return Phase.OVER
    if now < room.starts_at:
        return Phase.COUNTDOWN
    all_final = all(games[entrant.seat].is_final for entrant in room.people)
    return Phase.OVER if all_final else Phase.RUNNING


def standings(room: Room, games: Games, credited: Credits) -> list[Standing]:
    """Best first."""
    if not games:
        return [Standing(entrant.seat) for entrant in room.entrants]
    results = {seat: result_of(game) for seat, game in games.items()}
    order = sorted(
        ((1,) if seat in room.walked_out else (0, *race_order(result)), seat)
        for seat, result in results.items()
    )
    return [
        Standing(
            seat,
            rank,
            games[seat].status,
            results[seat].score,
            results[seat].time_ms,
            (results[seat] if games[seat].is_final else games[seat]).position.pyramid,
            credited.get(seat, 0) if games[seat].is_final else 0,
        )
        for (_, seat), rank in zip(order, ranks(key for key, _ in order), strict=True)
    ]


def ghost_time(room: Room, race_phase: Phase, now: int) -> int:
    """How far into their logs the ghosts are."""
    starts_at = room.starts_at or now
    if room.stopped_at is not None:
        return min(room.stopped_at - starts_at, room.limit_ms)
    # People who finish early do not stop a ghost, or giving up while ahead would beat it.
    return room.limit_ms if race_phase is Phase.OVER else now - starts_at


def idle_times(room: Room, games: Games, credited: Credits, now: int) -> dict[int, int]:
    """By seat: how long ago each game's last move was."""
    elapsed = now - (room.starts_at or now)
    return {seat: elapsed - game.time_ms - credited.get(seat, 0) for seat, game in games.items()}


def is_gone(entrant: Entrant, connected: Set[int], idle_ms: Mapping[int, int]) -> bool:
    return entrant.player not in connected and idle_ms[entrant.seat] > _GONE_AFTER_MS


def is_held_up(room: Room, games: Games, connected: Set[int], idle_ms: Mapping[int, int]) -> bool:
    """Whether nobody is playing on, and someone is left waiting or everyone has gone."""
    playing = [each for each in room.entrants if games[each.seat].status is Status.PLAYING]
    people = [each for each in playing if each.is_person]
    if any(games[each.seat].is_final for each in room.people):
        return all(
            is_gone(each, connected, idle_ms) or idle_ms[each.seat] >= IDLE_MS for each in people
        )
    if len(people) < len(playing):  # Sitting stuck must not be a way to stop a ghost.
        return False
    is_anyone_stuck = len(people) < len(room.people)
    return all(
        is_gone(each, connected, idle_ms) or (is_anyone_stuck and idle_ms[each.seat] >= IDLE_MS)
        for each in people
    )


def is_half_cleared(room: Room, games: Games) -> bool:
    """Whether half have cleared, in a match or a duel between people. That starts the last call."""
    has_people_waiting = room.rounds > 1 or (room.duel and len(room.people) > 1)
    cleared = sum(game.status is Status.WON for game in games.values())
    return bool(has_people_waiting) and 2 * cleared >= len(games)
