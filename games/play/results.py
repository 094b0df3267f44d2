"""Saves a game's result in SQL: one row a game, however often it is asked to."""

from collections.abc import Sequence
from typing import NamedTuple

from django.conf import settings

from games import clock
from games.deals.climb import stage_numbered
from games.engine.game import GameResult, Status
from games.engine.orderings import improvement_order
from games.formats import FORMAT, require_readable
from games.listeners import Listeners
from games.live.broadcasts import broadcasts
from games.models import Attempt, Kind, Player, Result
from games.play.helped import Help, help_given
from games.play.loading import StoredGame
from games.play.stars import stars_for
from games.play.terms import Terms
from games.players.roster import lock_players
from games.runtime.recorder import in_batches

RANKED_RESULTS_TOPIC = "ranked-results"
RESULTS_SAVED: Listeners[[Sequence[Result]], None] = Listeners()
"""Told of results whose figures are new, in their transaction and with their players locked."""

_FIGURES = ("ranked", "cleared", "score", "time_ms", "undos", "taken_back")


class _Ending(NamedTuple):
    """What a row needs of a game. It is plain data, since it may be sent to the recorder."""

    terms: Terms
    log: str
    version: int
    status: Status
    result: GameResult
    aid: Help | None


async def save_result(stored: StoredGame) -> Result | None:
    """The game's row, brought up to date. None if it has not ended, or its player is gone."""
    terms, game, result = stored.terms, stored.game, stored.result
    if stored.saved or not (game and game.has_ended and result):
        return stored.saved
    status, aid = game.status if game.is_final else Status.STUCK, await help_given(terms)
    row = await _write(_Ending(terms, stored.log, game.version, status, result, aid))
    if row and row.ranked:
        broadcasts().announce(RANKED_RESULTS_TOPIC)
        broadcasts().announce(ranked_results_topic_of(row.player_id))
    return row


def ranked_results_topic_of(player_id: int | None) -> str:
    return f"{RANKED_RESULTS_TOPIC}:{player_id}"


def _write_all(endings: list[_Ending]) -> list[Result | None]:
    players = lock_players(each.terms.owner for each in endings)
    game_ids = [each.terms.id for each in endings]
    known = {row.game_id: row for row in Result.objects.filter(game_id__in=game_ids)}
    dailies = [each.terms.id for each in endings if each.terms.kind is Kind.DAILY]
    attempts = {*Attempt.objects.filter(game_id__in=dailies).values_list("game_id", flat=True)}
    rows = dict(known)
    for ending in endings:
        terms = ending.terms
        if (player := players.get(terms.owner)) or terms.kind is Kind.EMBED:
            rows[terms.id] = _row_for(ending, player, rows.get(terms.id), terms.id in attempts)
    changed = [row for game_id, row in rows.items() if row is not known.get(game_id)]
    for row in changed:
        if row.id:
            row.save()
    Result.objects.bulk_create(row for row in changed if not row.id)
    RESULTS_SAVED.tell([row for row in changed if _has_new_figures(row, known.get(row.game_id))])
    return [rows.get(game_id) for game_id in game_ids]


_write = in_batches(_write_all)


def _has_new_figures(row: Result, known: Result | None) -> bool:
    return known is None or any(getattr(known, name) != getattr(row, name) for name in _FIGURES)


def _row_for(
    ending: _Ending, player: Player | None, known: Result | None, is_attempt: bool
) -> Result:
    """A new row for the ending, or the `known` row if that is as good or better."""
    terms, log, version, status, result, aid = ending
    if known:
        require_readable(known.format)
    # Compare figures before versions: the live store may have been restored to before this row.
    latest = improvement_order(result), -version
    if known and (improvement_order(known), -known.version) <= latest:
        return known
    unaided = aid.score_before if aid else None
    if unaided is None and known:  # A mark of format 1 has no score.
        unaided = known.unaided_score
    helped = aid is not None and (unaided is None or result.cleared or result.score > unaided)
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
        log=log,
        version=version,
        started_at=clock.to_datetime(terms.started_at),
        status=status.value,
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
    return row
