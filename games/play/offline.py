"""Saves a practice game that a device dealt and played by itself, once it has been replayed."""

import re

from games import clock
from games.engine.game import MAX_MOVES, result_of
from games.engine.moves import TimedMove, log_text, parse_move
from games.models import Result
from games.play.loading import StoredGame
from games.play.practice import charge_for_game
from games.play.progress import Progress, replay_aside
from games.play.results import save_result
from games.play.saved import find_result
from games.play.terms import Terms
from games.refusals import Reason, Refused
from games.runtime.sql import sql

_ENTRY = re.compile(r"([0-9]{1,11}):(.*)")


def parse_offline_log(text: str) -> list[TimedMove]:
    """Reads the log that a device sends.

    Its times are gaps since the move before, so that the longest game fits in one request.
    """
    entries, log, time_ms = text.split(), [], 0
    if len(entries) > MAX_MOVES + 1:
        raise Refused(
            Reason.TOO_LARGE, "Send at most %(most)s moves at a time.", most=MAX_MOVES + 1
        )
    for entry in entries:
        if not (fields := _ENTRY.fullmatch(entry)):
            raise Refused(
                Reason.MALFORMED,
                "Each entry of a log is its milliseconds, a colon and a move, such as 850:draw.",
            )
        time_ms += int(fields[1])
        log.append(TimedMove(time_ms, parse_move(fields[2])))
    return log


async def save_offline_game(terms: Terms, log: list[TimedMove]) -> Result:
    """Replays the game and saves its result. Sending the same game again changes nothing."""
    assert terms.owner is not None
    if known := await sql(find_result)(terms.id):
        return known
    await charge_for_game(terms.owner, len(log))
    game = await replay_aside(terms.new_game(), log)
    if not game.is_final:
        raise Refused(Reason.NOT_OVER, "This game is not over yet.")
    progress = Progress(game, log_text(log))
    stored = StoredGame(
        terms=terms, read_at=clock.now_ms(), progress=progress, result=result_of(game)
    )
    if row := await save_result(stored):
        return row
    raise Refused(Reason.NOT_FOUND, "There is no player on this device yet. Play a game first.")
