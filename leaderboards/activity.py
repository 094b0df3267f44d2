"""How much the site was played on each recent day, counted from saved results and races."""

from datetime import date, timedelta
from threading import Lock
from typing import NamedTuple

from cachetools import TTLCache, cached
from django.db.models import Count

from games import clock
from games.models import ArchivedRace, Player, Result

DAYS = 30
_EARLIER_DAYS_KEPT_SECONDS = 60 * 60


class Activity(NamedTuple):
    day: date
    players: int
    returning: int
    """Those of the players whose first visit was on an earlier day."""
    games: int
    races: int


def recent_activity() -> list[Activity]:
    """Uses SQL. One entry a day, the oldest first and today last."""
    today = clock.today()
    earlier = [earlier_activity(today - timedelta(ago)) for ago in range(DAYS - 1, 0, -1)]
    return [*earlier, _count(today)]


# The cache expires, because a game is counted on the day it began, and may end a week later.
@cached(TTLCache(DAYS, _EARLIER_DAYS_KEPT_SECONDS), lock=Lock())
def earlier_activity(day: date) -> Activity:
    return _count(day)


def _count(day: date) -> Activity:
    calendar = clock.calendar()
    start, end = (clock.to_datetime(calendar.gives_way_at(it)) for it in (day - timedelta(1), day))
    during = {"started_at__gte": start, "started_at__lt": end}
    results = Result.objects.filter(**during)
    counts = results.aggregate(games=Count("*"), players=Count("player", distinct=True))
    # Counting the newcomers spares a look at each player's row.
    newcomers = Player.objects.filter(created_at__gte=start, created_at__lt=end).values("id")
    new = results.filter(player__in=newcomers).values("player").distinct().count()
    races = ArchivedRace.objects.filter(**during).count()
    return Activity(day, counts["players"], counts["players"] - new, counts["games"], races)
