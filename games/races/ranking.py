"""A race's phase and standings, as pure functions of its room, its games and the time."""

from collections.abc import Mapping, Set
from enum import StrEnum
from typing import NamedTuple

from games.engine.game import Game, Status
from games.engine.pyramid import FULL_SHAPE
from games.races.room import Room

LAST_CALL_MS = 60_000
_RECENT_MOVE_MS = 15_000

Games = Mapping[int, Game]
"""By seat. Empty before the start."""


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


def phase(room: Room, games: Games, now: int) -> Phase:
    if room.starts_at is None:
        return Phase.LOBBY
    if room.ended or now >= room.starts_at + room.limit_ms:
        return Phase.OVER
    if now < room.starts_at:
        return Phase.COUNTDOWN
    all_final = all(games[entrant.seat].is_final for entrant in room.people)
    return Phase.OVER if all_final else Phase.RUNNING


def standings(room: Room, games: Games) -> list[Standing]:
    """Best first: clears by time, then the rest by best score and when they first reached it."""
    if not games:
        return [Standing(entrant.seat) for entrant in room.entrants]
    ranked: list[Standing] = []
    previous = None
    for place, (merit, seat) in enumerate(sorted((_merit(g), s) for s, g in games.items()), 1):
        game = games[seat]
        won = game.status is Status.WON
        ranked.append(
            Standing(
                seat,
                ranked[-1].rank if merit == previous else place,
                game.status,
                game.score if won else game.peak_score,
                game.time_ms if won else game.peak_time_ms,
                game.position.pyramid,
            )
        )
        previous = merit
    return ranked


def is_held_up(room: Room, games: Games, present: Set[int], now: int) -> bool:
    """Whether someone is done and waits only for racers who are absent or stuck."""
    elapsed = now - (room.starts_at or now)
    unfinished = [entrant for entrant in room.people if not games[entrant.seat].is_final]
    return len(unfinished) < len(room.people) and all(
        games[entrant.seat].status is Status.STUCK
        or (
            entrant.player not in present
            and elapsed - games[entrant.seat].time_ms > _RECENT_MOVE_MS
        )
        for entrant in unfinished
    )


def tally(room: Room, final_standings: list[Standing]) -> dict[str, int]:
    """The wins of a run of rematches, this race included. An all-round tie has no winner."""
    winners = {standing.seat for standing in final_standings if standing.rank == 1}
    wins = dict(room.wins)
    if len(winners) < len(final_standings):
        for entrant in room.entrants:
            if entrant.seat in winners:
                wins[entrant.tally_key] = wins.get(entrant.tally_key, 0) + 1
    return wins


def _merit(game: Game) -> tuple[int, int, int]:
    if game.status is Status.WON:
        return 0, 0, game.time_ms
    return 1, -game.peak_score, game.peak_time_ms
