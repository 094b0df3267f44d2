"""Saves a game's result in SQL: one row a game, however often it is asked to."""

from django.conf import settings
from django.db import transaction

from games import clock
from games.deals.climb import stage_numbered
from games.engine.game import Game, GameResult, Status
from games.engine.orderings import improvement_order
from games.formats import FORMAT
from games.listeners import Listeners
from games.live.broadcasts import broadcasts
from games.models import Attempt, Kind, Result
from games.play.helped import Help, help_given
from games.play.loading import StoredGame
from games.play.saved import find_result
from games.play.stars import stars_for
from games.players.roster import lock_player
from games.runtime.lookup import find_row
from games.runtime.sql import sql

RANKED_RESULTS_TOPIC = "ranked-results"
RESULT_SAVED: Listeners[[Result], None] = Listeners()
"""Told of a result whose figures are new, in its transaction and with its player locked."""

_FIGURES = ("ranked", "cleared", "score", "time_ms", "undos", "taken_back")


async def save_result(stored: StoredGame) -> Result | None:
    """The game's row, brought up to date. None if it has not ended, or its player is gone."""
    if stored.saved or not (stored.game and stored.game.has_ended and stored.result):
        return stored.saved
    row = await sql(_write)(stored, stored.game, stored.result, await help_given(stored.terms))
    if row and row.ranked:
        broadcasts().announce(RANKED_RESULTS_TOPIC)
        broadcasts().announce(ranked_results_topic_of(row.player_id))
    return row


def ranked_results_topic_of(player_id: int | None) -> str:
    return f"{RANKED_RESULTS_TOPIC}:{player_id}"


@transaction.atomic
def _write(stored: StoredGame, game: Game, result: GameResult, aid: Help | None) -> Result | None:
    terms = stored.terms
    player = lock_player(terms.owner)
    if player is None and terms.kind is not Kind.EMBED:
        return None
    known = find_result(terms.id)
    # The figures come first, in case the live store was restored to a time before this row.
    latest = improvement_order(result), -game.version
    if known and (improvement_order(known), -known.version) <= latest:
        return known
    unaided = aid.score_before if aid else None
    if unaided is None and known:  # A mark of format 1 has no score.
        unaided = known.unaided_score
    helped = aid is not None and (unaided is None or result.cleared or result.score > unaided)
    is_attempt = terms.kind is Kind.DAILY and find_row(Attempt, game_id=terms.id) is not None
    too_fast = is_attempt and result.cleared and result.time_ms < settings.FASTEST_MS
    row = Result(
        id=known.id if known else None,
        game_id=terms.id,
        format=FORMAT,
        player=player,
        kind=terms.kind,
        rules=terms.rules,
        difficulty=terms.difficulty,
        day=terms.day,
        race=terms.race,
        deck=terms.deck,
        log=stored.log,
        version=game.version,
        started_at=clock.to_datetime(terms.started_at),
        status=(game.status if game.is_final else Status.STUCK).value,
        score=result.score,
        time_ms=result.time_ms,
        undos=result.undos,
        taken_back=result.taken_back,
        helped=helped,
        score_before_help=unaided if helped else None,
        too_fast=too_fast,
        ranked=is_attempt and not too_fast,
        hidden=known.hidden if known else False,
    )
    if terms.stage:
        row.stage, row.endgame = terms.stage, terms.endgame or None
        row.stars = sum(stars_for(stage_numbered(terms.stage), result, helped=helped))
    row.save()
    if known is None or any(getattr(known, name) != getattr(row, name) for name in _FIGURES):
        RESULT_SAVED.tell(row)
    return row
