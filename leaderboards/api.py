"""`/api/leaderboard/<board>`, as JSON and as CSV."""

import csv
import unicodedata

from django.http import HttpRequest, HttpResponse
from django.urls import path

from games.players.sessions import find_visitor
from games.runtime.sql import sql
from games.web.requests import allow, json_response
from leaderboards.queries import parse_query

CSV_ROWS = 2000
_BOM = "\ufeff"  # Without it, Excel misreads names.
_CSV_COLUMNS = ("rank", "name", "tag", "score", "time_ms", "played", "cleared", "undos")


@allow("GET")
@sql
def as_json(request: HttpRequest, span: str) -> HttpResponse:
    query, player = parse_query(span, request.GET), find_visitor(request)
    query.require_access(player.id if player else None)
    ranking = query.ranking()
    content = query.describe(ranking.page(query.page))
    place = ranking.place_of(player.id) if player else None
    content["you"] = place and query.entry(place.own) | {"page": place.page}
    content["around_you"] = [query.entry(row) for row in place.rows] if place else []
    return json_response(content)


@allow("GET")
@sql
def as_csv(request: HttpRequest, span: str) -> HttpResponse:
    query, player = parse_query(span, request.GET), find_visitor(request)
    query.require_access(player.id if player else None)
    page = query.ranking().page(query.page, CSV_ROWS)
    response = HttpResponse(_BOM, content_type="text/csv; charset=utf-8")
    file_name = f"pyramid-{query.board.key.replace(':', '-')}.csv"
    response["Content-Disposition"] = f'attachment; filename="{file_name}"'
    writer = csv.writer(response, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(_CSV_COLUMNS)
    for entry in map(query.entry, page.rows):
        entry["name"] = _inert(str(entry["name"]))
        writer.writerow([entry[column] for column in _CSV_COLUMNS])
    return response


def _inert(text: str) -> str:
    """Text that no spreadsheet runs as a formula, even one that splits cells at semicolons."""
    cells = text.split(";")
    return ";".join(
        f"'{cell}" if unicodedata.normalize("NFKC", cell).lstrip(' "')[:1] in (*"=+-@",) else cell
        for cell in cells
    )


urlpatterns = [path("<slug:span>", as_json), path("<slug:span>.csv", as_csv)]
