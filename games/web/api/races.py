"""`/api/races`. Each action answers with the race as it then is."""

from django.http import HttpRequest
from ninja import Router

from games.engine.rules import RULE_SETS
from games.players.sessions import ensure_player, player_id_of
from games.races import lobby
from games.races.archive import find_race
from games.races.rematch import rematch as open_rematch
from games.refusals import Reason, Refused
from games.web.api import answers, bodies
from games.web.api.bodies import Body, RaceCode
from games.web.race_json import describe_race
from games.web.remembering import remember_race

router = Router(tags=["races"])

_RACE = answers.or_refusal(answers.Race)
_CODE = answers.or_refusal(answers.RaceCode)


@router.post("races", response=_CODE)
async def new_race(request: HttpRequest, body: bodies.NewRace = bodies.NewRace()) -> object:
    """Opens a room, with the asker seated as its host."""
    host = await ensure_player(request)
    room = await lobby.open_room(host.id, RULE_SETS[body.rules], body.difficulty)
    remember_race(request, room.code)
    return {"code": room.code}


@router.get("races/{code}", response=_RACE)
async def race(request: HttpRequest, code: RaceCode) -> object:
    summary, now = await find_race(code)
    return await describe_race(summary, player_id_of(request.session), now)


@router.post("races/{code}/rematch", response=_CODE)
async def rematch(
    request: HttpRequest, code: RaceCode, body: bodies.Rematch = bodies.Rematch()
) -> object:
    """The code of the one race that follows this one."""
    player = await ensure_player(request)
    next_code = await open_rematch(code, player.id, take_seat=body.seat is not False)
    remember_race(request, next_code)
    return {"code": next_code}


@router.post("races/{code}/join", response=_RACE)
async def join(request: HttpRequest, code: RaceCode, body: Body = Body()) -> object:
    await lobby.join(code, (await ensure_player(request)).id)
    remember_race(request, code)
    return await race(request, code)


@router.post("races/{code}/ready", response=_RACE)
async def ready(
    request: HttpRequest, code: RaceCode, body: bodies.Readiness = bodies.Readiness()
) -> object:
    await lobby.set_ready(code, await _asker(request), body.ready is not False)
    return await race(request, code)


@router.post("races/{code}/leave", response=_RACE)
async def leave(
    request: HttpRequest, code: RaceCode, body: bodies.Leaving = bodies.Leaving()
) -> object:
    await lobby.leave(code, await _asker(request), body.keep_hosting or False)
    return await race(request, code)


@router.post("races/{code}/start", response=_RACE)
async def start(request: HttpRequest, code: RaceCode, body: Body = Body()) -> object:
    """For the host: starts with those who are ready."""
    await lobby.start(code, await _asker(request))
    return await race(request, code)


@router.post("races/{code}/end", response=_RACE)
async def end(request: HttpRequest, code: RaceCode, body: Body = Body()) -> object:
    """For a host who is not racing: ends the race now."""
    await lobby.end_early(code, await _asker(request))
    return await race(request, code)


@router.post("races/{code}/remove", response=_RACE)
async def remove(request: HttpRequest, code: RaceCode, body: bodies.Removal) -> object:
    """For the host: takes a seat away."""
    await lobby.remove(code, await _asker(request), body.seat)
    return await race(request, code)


@router.post("races/{code}/rival", response=_RACE)
async def rival(request: HttpRequest, code: RaceCode, body: bodies.Rival) -> object:
    """For the host: adds a computer rival."""
    await lobby.add_rival(code, await _asker(request), body.pace)
    return await race(request, code)


@router.post("races/{code}/configure", response=_RACE)
async def configure(
    request: HttpRequest, code: RaceCode, body: bodies.RaceSettings = bodies.RaceSettings()
) -> object:
    """For the host: changes the settings that are given."""
    await lobby.configure(
        code,
        await _asker(request),
        rules=RULE_SETS.get(body.rules),
        difficulty=body.difficulty,
        minutes=body.minutes,
        auto_start=body.auto_start,
    )
    return await race(request, code)


@router.post("races/{code}/{slug:action}", include_in_schema=False)
async def unknown_action(
    request: HttpRequest, code: RaceCode, action: str, body: Body = Body()
) -> None:
    raise Refused(Reason.NOT_FOUND, "A race has no such action.")


async def _asker(request: HttpRequest) -> int:
    """From the cookie alone if it can be, so that a lobby keeps working while SQL is away."""
    return player_id_of(request.session) or (await ensure_player(request)).id
