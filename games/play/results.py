"""Writes a game's best ending to SQL: one row a game, however often it is asked to."""

from django.conf import settings
from django.db import transaction
from django.utils.module_loading import import_string

from games import clock
from games.engine.game import Ending, Status, merit
from games.engine.moves import log_text
from games.live.broadcasts import broadcasts
from games.models import Attempt, Kind, Result
from games.play.helped import was_helped
from games.play.loading import StoredGame
from games.players.roster import lock_player
from games.runtime.lookup import find_row
from games.runtime.sql import sql

RANKED_RESULTS_TOPIC = "ranked-results"
_RANKED_BY = ("ranked", "status", "score", "time_ms", "undos")


async def record(stored: StoredGame) -> Result | None:
    """The game's row, brought up to date. None if it has not ended, or its player is gone."""
    ending = stored.game and stored.game.best_ending
    if not ending:
        return None
    result = await sql(_write)(stored, ending, await was_helped(stored.terms))
    if result and result.ranked:
        broadcasts().announce(RANKED_RESULTS_TOPIC)
    return result


@transaction.atomic
def _write(stored: StoredGame, ending: Ending, helped: bool) -> Result | None:
    terms = stored.terms
    player = lock_player(terms.owner)
    if player is None and terms.kind is not Kind.EMBED:
        return None
    known = find_row(Result, game_id=terms.id)
    if known:
        # Merit comes first, in case the live store was restored to a time before this row.
        known_merit = merit(Status(known.status), known.score)
        if (known_merit, known.version) >= (ending.merit, len(stored.log)):
            return known
        if known_merit == ending.merit:  # Help since then had no part in this score.
            helped = known.helped
    is_attempt = terms.kind is Kind.DAILY and find_row(Attempt, game_id=terms.id) is not None
    too_fast = is_attempt and ending.status is Status.WON and ending.time_ms < settings.FASTEST_MS
    fields = {
        "player": player,
        "kind": terms.kind,
        "rules": terms.rules,
        "difficulty": terms.difficulty,
        "day": terms.day,
        "race": terms.race,
        "deck": terms.deck,
        "log": log_text(stored.log),
        "version": len(stored.log),
        "started_at": clock.to_datetime(terms.started_at),
        "status": ending.status.value,
        "score": ending.score,
        "time_ms": ending.time_ms,
        "undos": ending.undos,
        "helped": helped,
        "too_fast": too_fast,
        "ranked": is_attempt and not too_fast,
    }
    result = known or Result(game_id=terms.id)
    is_news = any(getattr(result, name) != fields[name] for name in _RANKED_BY)
    for name, value in fields.items():
        setattr(result, name, value)
    result.save()
    if is_attempt and is_news and player and terms.day:
        # The leaderboards, which this app does not import, follow in the same transaction.
        import_string(settings.ON_RANKED_RESULTS_CHANGED)(player.id, [terms.day])
    return result
