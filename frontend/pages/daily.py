"""Today's daily with the calendar of past ones, and a past day's own page."""

import calendar
from datetime import date, timedelta
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from frontend.forms import MonthForm
from frontend.pages.daily_state import DailyRows, daily_state, load_daily
from frontend.pages.one_day import day_page, start_day
from frontend.pages.rendering import page, see
from games import clock
from games.deals import dailies
from games.engine.game import Status
from games.models import Player, Result
from games.play import attempts
from games.players.sessions import ensure_player, find_visitor
from games.runtime.sql import sql
from games.web.requests import allow
from leaderboards.badges import BadgeProgress, badge_progress
from leaderboards.medals import Medal, days_played

# How the calendar marks a day. Of several games on one day, the mark listed last here is shown.
_MARKS = {
    "": _("not played"),
    "tried": _("tried later"),
    "played": _("played"),
    "uncounted": _("played, but not counted for the badge"),
    "late": _("cleared unranked"),
    "cleared": _("cleared"),
}


class CalendarDay(NamedTuple):
    day: date
    is_playable: bool
    mark: str
    description: str
    medal: Medal | None


_Weeks = list[list[CalendarDay | None]]


@allow("GET", "POST")
async def daily(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return see("game", await attempts.start_attempt((await ensure_player(request)).id))
    today, month = clock.today(), MonthForm(request.GET).require_valid()["month"]
    rows, weeks, progress = await _load_calendar(request, today, month)
    following = (month + timedelta(days=31)).replace(day=1)
    return page(
        request,
        "daily.html",
        today=await daily_state(today, rows),
        month=month,
        weekdays=calendar.Calendar().monthdatescalendar(month.year, month.month)[0],
        weeks=weeks,
        progress=progress,
        earlier=month - timedelta(days=1) if month > dailies.FIRST_DAY else None,
        later=following if following <= today else None,
    )


@allow("GET", "POST")
async def past_day(request: HttpRequest, day: str) -> HttpResponse:
    parsed = dailies.parse_day(day)
    if request.method == "POST":
        return see("game", await start_day(request, parsed))
    return await day_page(request, parsed)


@sql
def _load_calendar(
    request: HttpRequest, today: date, month: date
) -> tuple[DailyRows, _Weeks, BadgeProgress]:
    player = find_visitor(request)
    progress = badge_progress(player.id if player else None, month)
    return load_daily(player, today), _weeks(progress, today, player), progress


def _weeks(progress: BadgeProgress, today: date, player: Player | None) -> _Weeks:
    month = progress.month
    weeks = calendar.Calendar().monthdatescalendar(month.year, month.month)
    marks = _marks(player, weeks[0][0], weeks[-1][-1]) if player else {}
    medals = {day: each.medal for day, each in days_played(player.id).items()} if player else {}

    def describe(day: date) -> CalendarDay:
        mark = marks.get(day, "")
        if mark == "late" and day not in progress.counted:
            mark = "uncounted"
        return CalendarDay(day, day <= today, mark, str(_MARKS[mark]), medals.get(day))

    return [[describe(day) if day.month == month.month else None for day in week] for week in weeks]


def _marks(player: Player, first: date, last: date) -> dict[date | None, str]:
    results = Result.objects.filter(player=player, day__range=(first, last))
    rows = results.values_list("day", "status", "ranked", "hidden")
    found = [(day, _mark(status, ranked and not hidden)) for day, status, ranked, hidden in rows]
    return dict(sorted(found, key=lambda entry: list(_MARKS).index(entry[1])))


def _mark(status: str, is_ranked: bool) -> str:
    if status == Status.WON:
        return "cleared" if is_ranked else "late"
    return "played" if is_ranked else "tried"
