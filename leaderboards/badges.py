"""Each month's badge, for clearing enough of its dailies, on the day or later."""

from datetime import date
from typing import NamedTuple

from django.conf import settings
from django.db.models import Count, Q, QuerySet
from django.db.models.functions import TruncMonth

from games.engine.game import Status
from games.models import Player, Result

DAYS_FOR_A_BADGE = 20


class BadgeProgress(NamedTuple):
    month: date
    """The month's first day."""
    counted: frozenset[date | None]
    """The days whose clears count towards the badge."""
    needed: int = DAYS_FOR_A_BADGE

    @property
    def days(self) -> int:
        return len(self.counted)

    @property
    def is_earned(self) -> bool:
        return self.days >= self.needed


def badges_of(player_id: int) -> list[date]:
    """The first day of each month earned, the earliest first."""
    months = _clears(player_id).values(month=TruncMonth("day"))
    earned = months.annotate(days=Count("day", distinct=True)).filter(days__gte=DAYS_FOR_A_BADGE)
    return sorted(each["month"] for each in earned)


def badge_progress(player_id: int | None, day: date) -> BadgeProgress:
    """The player's progress in the month that `day` is in."""
    month = day.replace(day=1)
    if player_id is None:
        return BadgeProgress(month, frozenset())
    clears = _clears(player_id).filter(day__year=day.year, day__month=day.month)
    return BadgeProgress(month, frozenset(clears.values_list("day", flat=True).distinct()))


def export_badges(player: Player) -> dict[str, object]:
    return {"badges": [f"{month:%Y-%m}" for month in badges_of(player.id)]}


def _clears(player_id: int) -> QuerySet[Result]:
    # Only an attempt is ever marked `too_fast`, so an unranked game's time is checked here.
    is_human = Q(ranked=True) | Q(too_fast=False, time_ms__gte=settings.FASTEST_MS)
    return Result.objects.filter(
        is_human,
        player_id=player_id,
        day__isnull=False,
        status=Status.WON,
        helped=False,
        hidden=False,
    )
