"""Reads a game back from its result in SQL."""

import asyncio
from typing import NamedTuple

from cachetools import LRUCache

from games import clock
from games.engine.game import GameResult, Status, play, present_figures, result_of
from games.engine.moves import FINISH, TimedMove, log_text, parse_log
from games.formats import require_readable
from games.models import Kind, Result
from games.play.progress import MOVES_ON_THE_LOOP, Progress, weight_of
from games.play.terms import Terms
from games.runtime.lookup import find_row
from games.runtime.worker import Part

_MOVES_CACHED = 30_000


class SavedGame(NamedTuple):
    progress: Progress
    result: GameResult


_replayed: Part[LRUCache[tuple[str, int], SavedGame]] = Part(
    lambda: LRUCache(_MOVES_CACHED, getsizeof=lambda saved: weight_of(saved.progress.game))
)


def find_result(game_id: str) -> Result | None:
    result = find_row(Result, game_id=game_id)
    if result:
        require_readable(result.format)
    return result


def terms_of(result: Result) -> Terms:
    started_at = clock.to_ms(result.started_at)
    (last_move,) = parse_log(result.log.rpartition(" ")[2])
    return Terms(
        id=result.game_id,
        kind=Kind(result.kind),
        owner=result.player_id,
        rules=result.rules,
        deck=result.deck,
        started_at=started_at,
        closes_at=started_at + last_move.time_ms,
        difficulty=result.difficulty,
        day=result.day,
        race=result.race,
        helped=result.helped,
        score_before_help=result.score_before_help,
        stage=result.stage,
        endgame=tuple(result.endgame or ()),
    )


async def replay_saved(result: Result) -> SavedGame:
    key = result.game_id, result.version
    saved = _replayed().get(key)
    if saved is None:
        is_long = result.version > MOVES_ON_THE_LOOP
        saved = await asyncio.to_thread(_replay, result) if is_long else _replay(result)
        _replayed()[key] = saved
    return saved


def _replay(result: Result) -> SavedGame:
    game, log, counted = terms_of(result).new_game(), result.log, None
    for time_ms, move in parse_log(log):
        game = play(game, move, time_ms)
        # Format 1 counted a game where it was stuck, won or finished, and its figures stand.
        if result.format == 1 and counted is None and game.status is not Status.PLAYING:
            is_that_ending = (game.score, time_ms) == (result.score, result.time_ms)
            counted = present_figures(game) if is_that_ending else None
    if not game.is_final:  # The live store lost it after it was stuck, so it cannot go on.
        log += f" {log_text([TimedMove(game.time_ms, FINISH)])}"
        game = play(game, FINISH, game.time_ms)
    return SavedGame(Progress(game, log), counted or result_of(game))
