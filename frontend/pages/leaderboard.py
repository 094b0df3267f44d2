"""The leaderboard page. It needs no script; one only keeps today's rows up to date."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from frontend.pages.contests import rating_context
from frontend.pages.daily_state import daily_after
from frontend.pages.rendering import page, see
from games import clock
from games.deals import dailies
from games.players.sessions import find_visitor
from games.runtime.sql import sql
from games.web.remembering import remember_board, remembered_board
from games.web.requests import allow
from leaderboards.boards import Board, Span, TieBreak
from leaderboards.groups import group_of_member, groups_of
from leaderboards.queries import parse_query

_TABS = {
    Span.DAILY: gettext_lazy("Day"),
    Span.WEEK: gettext_lazy("Week"),
    Span.MONTH: gettext_lazy("Month"),
    Span.ALL: gettext_lazy("All time"),
    Span.STREAKS: gettext_lazy("Streaks"),
    Span.RATING: gettext_lazy("Rating"),
}
_BOARD_PARAMETERS = frozenset(("board", "day", "page", "group"))


@allow("GET")
@sql
def leaderboard(request: HttpRequest) -> HttpResponse:
    query = parse_query(request.GET.get("board", Span.DAILY), request.GET)
    player = find_visitor(request)
    player_id = player.id if player else None
    groups, last = groups_of(player.id) if player else [], remembered_board(request)
    # A bare address opens the group last looked at. One that names a board means that board.
    if _BOARD_PARAMETERS.isdisjoint(request.GET) and any(each.id == last for each in groups):
        return see("leaderboard", query={"group": last})
    group = group_of_member(query.group_id, player_id) if query.group_id else None
    remember_board(request, query.group_id)
    board, ranking, tie_break = query.board, query.ranking(), query.board.tie_break()
    shown = ranking.page(query.page)
    place = ranking.place_of(player.id) if player else None
    around = place.rows if place and place.page != shown.number else []
    is_current = board.key == Board(board.span, clock.today()).key
    is_live = is_current and board.span is Span.DAILY
    tomorrow = clock.today() + timedelta(days=1)
    return page(
        request,
        "leaderboard.html",
        player=player,
        span=board.span.value,
        board=board,
        rule=board.rule(tie_break),
        shows_taken_back=board.span is Span.DAILY or tie_break is not TieBreak.TIME,
        heading=_heading(board, is_current),
        heading_tomorrow=_heading(
            board, board.key == Board(board.span, tomorrow).key and is_current
        ),
        today={"next": daily_after(clock.today())},
        is_live=is_live,
        has_played=is_live and player and player.attempts.filter(day=board.day).exists(),
        tabs=_TABS.items(),
        group=group,
        groups=groups,
        shown=shown,
        entries=query.entries(shown.rows),
        place=place,
        around=query.entries(around),
        first_day=dailies.FIRST_DAY,
        last_day=clock.today(),
        **(rating_context(player) if board.span is Span.RATING else {}),
    )


def _heading(board: Board, is_current: bool) -> str:
    first = board.first_day
    if board.span is Span.RATING:
        return _("Duel ratings")
    if first is None:
        return _("All time") if board.span is Span.ALL else _("Longest streaks")
    if board.span is Span.DAILY:
        day = _("Today") if is_current else date_format(first)
        return _("%(day)s · Daily #%(number)s") % {"day": day, "number": dailies.number_of(first)}
    if board.span is Span.WEEK:
        return _("This week") if is_current else _("Week of %(day)s") % {"day": date_format(first)}
    return _("This month") if is_current else date_format(first, "YEAR_MONTH_FORMAT")
