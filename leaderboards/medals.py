"""What a ranked daily earns, and a player's record of them."""

from collections import Counter
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from django.db.models import OuterRef, Subquery

from games.engine.game import Status
from games.models import Daily, Result


class Medal(StrEnum):
    GOLD = "gold"
    SILVER = "silver"
    BRONZE = "bronze"


class DayPlayed(NamedTuple):
    score: int
    best_possible: int | None
    medal: Medal | None


def medal_for(
    *, cleared: bool, score: int, taken_back: int, best_possible: int | None
) -> Medal | None:
    if not cleared:
        return None
    if best_possible is None or score < best_possible:
        return Medal.BRONZE
    return Medal.SILVER if taken_back else Medal.GOLD


def medal_of(result: Result, daily: Daily) -> Medal | None:
    """Only a result that is on the boards has a medal."""
    return medal_for(
        cleared=result.cleared and result.ranked and not result.hidden,
        score=result.score,
        taken_back=result.taken_back,
        best_possible=daily.best_score,
    )


def days_played(player_id: int) -> dict[date, DayPlayed]:
    """The player's dailies that count on the boards, by day."""
    best_that_day = Daily.objects.filter(day=OuterRef("day")).values("best_score")
    rows = (
        Result.objects.filter(player_id=player_id, ranked=True, hidden=False)
        .annotate(best=Subquery(best_that_day))
        .values_list("day", "status", "score", "taken_back", "best")
    )
    return {
        day: DayPlayed(
            score,
            best,
            medal_for(
                cleared=status == Status.WON, score=score, taken_back=taken_back, best_possible=best
            ),
        )
        for day, status, score, taken_back, best in rows
        if day
    }


def count_medals(days: dict[date, DayPlayed]) -> dict[Medal, int]:
    counts = Counter(played.medal for played in days.values())
    return {medal: counts[medal] for medal in Medal}
