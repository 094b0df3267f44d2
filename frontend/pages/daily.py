"""Today's daily with the calendar of past ones, and a past day's own page."""

import calendar
from datetime import date, timedelta
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse

from frontend.pages.daily_state import daily_state
from frontend.pages.rendering import page, see
from games import clock
from games.deals import dailies
from games.engine.game import Status
from games.models import Daily, Player, Result
from games.play import attempts
from games.players.sessions import ensure_player, remember_practice, visitor
from games.refusals import Reason, Refused
from games.runtime.sql import sql
from games.web.requests import allow

# From the least to the most worth showing.
_MARKS = {
    "tried": "tried later",
    "played": "played",
    "late": "cleared unranked",
    "cleared": "cleared",
}


class CalendarDay(NamedTuple):
    day: date
    is_playable: bool
    mark: str
    description: str


@allow("GET", "POST")
async def daily(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return see(f"/games/{await attempts.start_attempt((await ensure_player(request)).id)}")
    player, today = await visitor(request), clock.today()
    month = _parse_month(request.GET.get("month") or f"{today:%Y-%m}")
    following = (month + timedelta(days=31)).replace(day=1)
    return page(
        request,
        "daily.html",
        player,
        today=await daily_state(today, player),
        month=month,
        weeks=await sql(_weeks)(month, player),
        earlier=month - timedelta(days=1) if month > dailies.FIRST_DAY else None,
        later=following if following <= today else None,
    )


@allow("GET", "POST")
async def past_day(request: HttpRequest, day: str) -> HttpResponse:
    parsed = dailies.parse_day(day)
    if request.method == "POST":
        terms = await attempts.start_unranked((await ensure_player(request)).id, parsed)
        remember_practice(request, terms)
        return see(f"/games/{terms.id}")
    if parsed == clock.today():
        return see("/daily")
    player = await visitor(request)
    # A day that nobody has played has no deal yet, and merely looking must not start the solver.
    stored = await sql(Daily.objects.filter(day=parsed).exists)()
    return page(
        request,
        "past_day.html",
        player,
        day=parsed,
        number=dailies.number_of(parsed),
        past=await daily_state(parsed, player) if stored else None,
    )


def _parse_month(text: str) -> date:
    try:
        date.fromisoformat(f"{text}-01")
    except ValueError:
        message = f"Write the month as year-month, such as {clock.today():%Y-%m}."
        raise Refused(Reason.BAD_DATE, message) from None
    return dailies.parse_day(f"{text}-01")


def _weeks(month: date, player: Player | None) -> list[list[CalendarDay | None]]:
    weeks = calendar.Calendar().monthdatescalendar(month.year, month.month)
    marks = _marks(player, weeks[0][0], weeks[-1][-1]) if player else {}
    today = clock.today()

    def describe(day: date) -> CalendarDay:
        mark = marks.get(day, "")
        return CalendarDay(day, day <= today, mark, _MARKS.get(mark, "not played"))

    return [[describe(day) if day.month == month.month else None for day in week] for week in weeks]


def _marks(player: Player, first: date, last: date) -> dict[date | None, str]:
    results = Result.objects.filter(player=player, day__range=(first, last))
    rows = results.values_list("day", "status", "ranked")
    found = [(day, _mark(status, ranked)) for day, status, ranked in rows]
    return dict(sorted(found, key=lambda entry: list(_MARKS).index(entry[1])))


def _mark(status: str, is_ranked: bool) -> str:
    if status == Status.WON:
        return "cleared" if is_ranked else "late"
    return "played" if is_ranked else "tried"
