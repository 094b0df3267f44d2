"""The timed moves of entrants who are not there: a past game, or a computer rival."""

import random
from collections.abc import Iterable

from games.engine.deals import Deal
from games.engine.moves import (
    CLOCK_MOVES,
    DRAW,
    RECYCLE,
    UNDO,
    Move,
    TimedMove,
    parse_log,
    parse_move,
)
from games.engine.rules import RULE_SETS
from games.races.room import Entrant, Pace, Room
from games.solver.rival import Temper, play_like_a_person

_MS_PER_REMOVAL = {Pace.STROLL: 6000, Pace.STEADY: 3200, Pace.SWIFT: 1600}
_EFFORTS = {DRAW: 0.4, RECYCLE: 0.4, UNDO: 0.3}
"""How long these moves take, as shares of the time for a removal."""
_TEMPERS = {
    Pace.STROLL: Temper(care=0.3, grit=0.4),
    Pace.STEADY: Temper(care=0.55, grit=0.5),
    Pace.SWIFT: Temper(care=0.75, grit=0.6),
}
_LONGEST_WAIT_MS = 30_000
_UNTIMED_MOVE_MS = 1500


def as_a_ghost(log: Iterable[TimedMove]) -> list[TimedMove]:
    """A game's moves at their own pace, with no pause and with its breaks cut short.

    In format 1 a game begun from a review has its opening moves at time 0. They get a usual pace.
    """
    paced, before, time_ms = [], 0, 0
    for at, move in log:
        if move in CLOCK_MOVES:
            continue
        gap = at - before if at else _UNTIMED_MOVE_MS
        time_ms += min(gap, _LONGEST_WAIT_MS)
        paced.append(TimedMove(time_ms, move))
        before = at
    return paced


def ghost_log(room: Room, entrant: Entrant) -> list[TimedMove]:
    if entrant.pace is None:
        return parse_log(entrant.ghost_log or "")
    # Seeded by the room, so that every worker shows the same rival.
    seed = f"{room.code} {entrant.pace}"
    moves: Iterable[Move] = map(parse_move, room.line.split())
    if not room.line:
        deal = Deal.of(RULE_SETS[room.rules], room.deck)
        moves = play_like_a_person(deal, _TEMPERS[entrant.pace], random.Random(f"{seed} moves"))
    chance, log, time_ms = random.Random(seed), [], 0.0
    for move in moves:
        effort = _EFFORTS.get(move, 1) * (0.5 + chance.random())
        time_ms += _MS_PER_REMOVAL[entrant.pace] * effort
        log.append(TimedMove(round(time_ms), move))
    return log
