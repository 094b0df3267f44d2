"""Duels, a match's report, and a player's own races."""

from collections.abc import Iterator

from django.http import HttpRequest, HttpResponse
from ninja import Router

from games import clock
from games.contests import queue
from games.contests.duels import find_duel
from games.contests.history import PastMatch, history_of, records_of
from games.contests.report import Report, report_for
from games.players.sessions import ensure_player, find_visitor, player_id_of
from games.races.archive import kind_of
from games.runtime.sql import sql
from games.web import spreadsheets
from games.web.api import answers
from games.web.api.bodies import Body, RaceCode
from games.web.paging import parse_page
from games.web.remembering import remember_race
from games.web.wording import text_of

router = Router(tags=["contests"])

_COLUMNS = ("rank", "name", "tag", "points", "rounds", "cleared", "cards", "tie_break_seconds")
_ROUND_COLUMNS = ("cleared", "cards", "seconds", "points")


@router.post("duels", response=answers.or_refusal(answers.RaceCode))
async def duel(request: HttpRequest, body: Body = Body()) -> object:
    """A race for two that is counting down, after a wait of up to ten seconds for a person."""
    code = await find_duel((await ensure_player(request)).id)
    remember_race(request, code)
    return {"code": code}


@router.post("duels/cancel", response=answers.or_refusal(answers.Nothing))
async def cancel(request: HttpRequest, body: Body = Body()) -> object:
    """Stops looking for a duel, unless one has just been found."""
    if player_id := await player_id_of(request.session):
        await queue.stop_looking(player_id)
    return {}


@router.get("me/races", response=answers.or_refusal(answers.OwnRaces))
@sql
def own_races(request: HttpRequest, page: str = "") -> object:
    """The asker's races and matches, 20 a page, and their record against each friend."""
    player = find_visitor(request)
    history = history_of(player, parse_page(page))
    return {
        "races": list(map(_describe, history.matches)),
        "page": history.number,
        "pages": history.pages,
        "total": history.total,
        "friends": [
            {"name": text_of(name.text), "tag": name.tag, "won": won, "lost": lost, "tied": tied}
            for name, won, lost, tied in (records_of(player) if player else ())
        ],
    }


@router.get(
    "races/{code}/report.csv",
    response=answers.or_refusal(None),
    openapi_extra=spreadsheets.DESCRIPTION,
)
async def report_csv(request: HttpRequest, code: RaceCode) -> HttpResponse:
    """For the host: the whole match so far, from the code of any of its rounds."""
    report = await report_for(code, await player_id_of(request.session))
    file_name = f"pyramid-race-{report.summary.room.match_code}.csv"
    return spreadsheets.csv_response(file_name, _cells(report))


def _describe(match: PastMatch) -> dict[str, object]:
    room, own = match.summary.room, match.own
    return {
        "code": room.match_code,
        "kind": kind_of(room).value,
        "started_at": clock.to_ms(match.started_at),
        "rounds": room.rounds,
        "over": room.is_last_round,
        "racers": len(match.summary.table),
        "hosted": match.is_hosted,
        "rank": own and own.rank,
        "points": own and own.points,
        "rating_change": match.rating_change,
    }


def _cells(report: Report) -> Iterator[list[object]]:
    by_round = (f"round_{number}_{name}" for number in report.rounds for name in _ROUND_COLUMNS)
    yield [*_COLUMNS, *by_round]
    for name, row in report.rows:
        cells: list[object] = [row.rank, text_of(name.text), name.tag, row.points]
        cells += [sum(map(bool, row.rounds)), row.clears, row.cards, row.time_ms / 1000]
        for earned in row.rounds:
            if earned is None:
                cells += [None] * len(_ROUND_COLUMNS)
            else:
                place = earned.place
                cells += [int(place.cleared), place.cards, place.time_ms / 1000, earned.points]
        yield cells
