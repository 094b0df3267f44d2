"""A player's own statistics.

A game that had the coach's help counts as played, but towards a best score only with the points it
had before that help. The Climb is left out, because an endgame begins with most of its points.
"""

from typing import NamedTuple

from django.db import connection
from django.db.models import Case, Count, Max, Min, Q, When

from games.engine.game import Status
from games.engine.rules import RULE_SETS, RuleSet
from games.models import Result

_RECENT_GAMES = 20


class RuleSetFigures(NamedTuple):
    rules: RuleSet
    played: int = 0
    won: int = 0
    best_score: int | None = None
    best_time_ms: int | None = None


def figures_of(player_id: int) -> list[RuleSetFigures]:
    won, unhelped = Q(status=Status.WON), Q(helped=False)
    rows = (
        Result.objects.filter(player_id=player_id, stage=None)
        .values("rules")
        .annotate(
            played=Count("*"),
            won=Count("id", filter=won),
            best_score=Max(Case(When(unhelped, then="score"), default="score_before_help")),
            best_time_ms=Min("time_ms", filter=won & unhelped & Q(too_fast=False)),
        )
        .values_list("rules", "played", "won", "best_score", "best_time_ms")
    )
    found = {row[0]: row[1:] for row in rows}
    return [RuleSetFigures(rules, *found.get(rules.id, ())) for rules in RULE_SETS.values()]


def best_score(player_id: int, rules_id: str, *, apart_from: str = "") -> int | None:
    # Plain SQL, because every table asks this, and the ORM's work would be most of the cost.
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT max(CASE WHEN helped THEN score_before_help ELSE score END) FROM games_result"
            " WHERE player_id = %s AND rules = %s AND game_id <> %s AND stage IS NULL",
            (player_id, rules_id, apart_from),
        )
        best: int | None = cursor.fetchone()[0]
    return best


def has_played(player_id: int) -> bool:
    return Result.objects.filter(player_id=player_id).exists()


def recent_games(player_id: int) -> list[Result]:
    results = Result.objects.filter(player_id=player_id).defer("log", "deck")
    return list(results.order_by("-started_at")[:_RECENT_GAMES])
