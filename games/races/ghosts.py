"""The timed moves of entrants who are not there: a past game, or a computer rival."""

import random

from games.engine.moves import TimedMove, parse_log, parse_move
from games.races.room import Entrant, Pace, Room

_MS_PER_REMOVAL = {Pace.STROLL: 6000, Pace.STEADY: 3200, Pace.SWIFT: 1600}
_DRAW_SHARE = 0.4


def ghost_log(room: Room, entrant: Entrant) -> list[TimedMove]:
    if entrant.pace is None:
        return parse_log(entrant.ghost_log or "")
    # Seeded by the room, so that every worker shows the same rival.
    chance = random.Random(f"{room.code} {entrant.pace}")
    log, time_ms = [], 0.0
    for move in map(parse_move, room.line.split()):
        effort = (1 if move.cards else _DRAW_SHARE) * (0.5 + chance.random())
        time_ms += _MS_PER_REMOVAL[entrant.pace] * effort
        log.append(TimedMove(round(time_ms), move))
    return log
