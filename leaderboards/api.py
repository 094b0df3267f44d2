"""`/api/leaderboard/<board>`, as JSON and as CSV."""

from typing import Annotated

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router
from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from games.players.sessions import find_visitor
from games.runtime.sql import sql
from games.web import spreadsheets
from games.web.api.answers import or_refusal
from leaderboards.boards import Span
from leaderboards.medals import Medal
from leaderboards.queries import parse_query

CSV_ROWS = 2000
_CSV_COLUMNS = ("rank", "name", "tag", "score", "time_ms", "played", "cleared", "undos")
_LAST_COLUMNS = {Span.STREAKS: ("streak",), Span.RATING: ("rating",)}

router = Router(tags=["leaderboards"])

_BoardName = Annotated[str, Field(json_schema_extra={"enum": [span.value for span in Span]})]


class BoardFilters(BaseModel):
    """As text, because the page and the socket share one reader for them."""

    day: str = Field(default="", description="Any day that the board covers. Today by default.")
    page: str = Field(default="", description="From 1.")
    group: str = Field(default="", description="The id of a group that the asker is in.")


class BoardEntry(TypedDict):
    rank: int
    name: str
    tag: str
    score: int
    time_ms: int
    played: int
    cleared: int
    undos: int
    taken_back: int
    medal: Medal | None
    replay: str | None


class OwnBoardEntry(BoardEntry):
    page: int


class BoardPage(TypedDict):
    board: Span
    day: str | None
    rule: str
    page: int
    pages: int
    total: int
    entries: list[BoardEntry]
    you: OwnBoardEntry | None
    around_you: list[BoardEntry]


@router.get("leaderboard/{slug:board}", response=or_refusal(BoardPage))
@sql
def leaderboard(request: HttpRequest, board: _BoardName, filters: Query[BoardFilters]) -> object:
    """A page of 50 entries, with the asker's own and its neighbours."""
    query, player = parse_query(board, filters.model_dump()), find_visitor(request)
    query.require_access(player.id if player else None)
    ranking = query.ranking()
    content = query.describe(ranking.page(query.page))
    return content | query.describe_place(ranking, player.id if player else None)


@router.get(
    "leaderboard/{slug:board}.csv",
    response=or_refusal(None),
    openapi_extra=spreadsheets.DESCRIPTION,
)
@sql
def leaderboard_csv(
    request: HttpRequest, board: _BoardName, filters: Query[BoardFilters]
) -> HttpResponse:
    """The same entries for a spreadsheet, 2,000 a page."""
    query, player = parse_query(board, filters.model_dump()), find_visitor(request)
    query.require_access(player.id if player else None)
    page = query.ranking().page(query.page, CSV_ROWS)
    # People's spreadsheets refer to columns by position, so new columns go at the end.
    columns = (*_CSV_COLUMNS, *_LAST_COLUMNS.get(query.board.span, ("taken_back", "medal")))
    entries = (
        each | dict.fromkeys(("streak", "rating"), each["score"])
        for each in query.entries(page.rows)
    )
    rows = ([entry[column] for column in columns] for entry in entries)
    file_name = f"pyramid-{query.board.key.replace(':', '-')}.csv"
    return spreadsheets.csv_response(file_name, (columns, *rows))
