"""A request for a board, as the page, the API and the socket all read it, and its JSON form."""

from collections.abc import Mapping
from datetime import date, timedelta
from typing import NamedTuple

from games import clock
from games.deals import dailies
from games.models import Daily, Result
from games.runtime.lookup import find_row
from games.web.paging import parse_page
from games.web.wording import words
from leaderboards.boards import Board, Span, parse_span
from leaderboards.groups import group_of_member
from leaderboards.medals import medal_for
from leaderboards.ranking import GroupRanking, Page, RankedRow, Ranking


class BoardQuery(NamedTuple):
    board: Board
    page: int
    group_id: str

    def ranking(self) -> Ranking | GroupRanking:
        """Uses SQL. Call `require_access` first."""
        return GroupRanking(self.board, self.group_id) if self.group_id else Ranking(self.board)

    def require_access(self, player_id: int | None) -> None:
        """Refuses anyone outside the group, if the board is a group's."""
        if self.group_id:
            group_of_member(self.group_id, player_id)

    @property
    def takes_scores(self) -> bool:
        """Whether the board covers a daily that has not closed."""
        if self.board.span is Span.RATING:
            return False
        days = (clock.today() - timedelta(days_ago) for days_ago in (0, 1))
        open_days = (day for day in days if clock.now_ms() < dailies.closes_at(day))
        return any(Board(self.board.span, day).key == self.board.key for day in open_days)

    @property
    def shows_replays(self) -> bool:
        return self.board.span is Span.DAILY and clock.now_ms() >= dailies.closes_at(self.board.day)

    def describe(self, page: Page) -> dict[str, object]:
        first_day: date | None = self.board.first_day
        return {
            "board": self.board.span.value,
            "day": first_day and first_day.isoformat(),
            "rule": words(self.board.rule(self.board.tie_break())),
            "page": page.number,
            "pages": page.pages,
            "total": page.total,
            "entries": self.entries(page.rows),
        }

    def describe_place(
        self, ranking: Ranking | GroupRanking, player_id: int | None
    ) -> dict[str, object]:
        place = ranking.place_of(player_id) if player_id else None
        if place is None:
            return {"you": None, "around_you": []}
        own, *around = self.entries([place.own, *place.rows])
        return {"you": own | {"page": place.page}, "around_you": around}

    def entries(self, rows: list[RankedRow]) -> list[dict[str, object]]:
        """Uses SQL."""
        is_a_day = self.board.span is Span.DAILY and rows
        daily = find_row(Daily, day=self.board.day) if is_a_day else None
        uncounted = _moves_taken_back(rows) if daily and not daily.counts_taken_back else {}
        return [
            self._entry(each, uncounted.get(each.row.game_id, each.row.taken_back), daily)
            for each in rows
        ]

    def _entry(self, ranked: RankedRow, taken_back: int, daily: Daily | None) -> dict[str, object]:
        rank, row = ranked
        medal = medal_for(
            cleared=self.board.span is Span.DAILY and row.cleared > 0,
            score=row.score,
            taken_back=taken_back,
            best_possible=daily.best_score if daily else None,
        )
        return {
            "rank": rank,
            "name": row.shown_name,
            "tag": row.tag,
            "score": row.score,
            "time_ms": row.time_ms,
            "played": row.played,
            "cleared": row.cleared,
            "undos": row.undos,
            "taken_back": taken_back,
            "medal": medal and medal.value,
            "replay": row.game_id if self.shows_replays else None,
        }


def _moves_taken_back(rows: list[RankedRow]) -> dict[str, int]:
    """By game id, for a day whose board rows hold 0 because moves taken back broke no ties."""
    games = [row.game_id for _, row in rows if row.undos]
    return dict(Result.objects.filter(game_id__in=games).values_list("game_id", "taken_back"))


def parse_query(span: str, parameters: Mapping[str, object]) -> BoardQuery:
    day, page, group = (
        str(parameters.get(name) or "").strip() for name in ("day", "page", "group")
    )
    number = parse_page(page)
    board = Board(parse_span(span), dailies.parse_day(day) if day else clock.today())
    return BoardQuery(board, number, group)
