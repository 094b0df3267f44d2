"""`/api/races`. Each action answers with the race as it then is."""

from django.http import HttpRequest
from ninja import Router

from games.contests import dispatch, matches, reactions
from games.engine.rules import RULE_SETS
from games.players.names import parse_name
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
    return await _describe(code, await player_id_of(request.session))


@router.post("races/{code}/rematch", response=_CODE)
async def rematch(
    request: HttpRequest, code: RaceCode, body: bodies.Rematch = bodies.Rematch()
) -> object:
    """The code of the one race that follows this one."""
    player = await ensure_player(request)
    next_code = await open_rematch(
        code, player.id, take_seat=body.seat is not False, to_latest=body.latest or False
    )
    remember_race(request, next_code)
    return {"code": next_code}


@router.post("races/{code}/join", response=_RACE)
async def join(request: HttpRequest, code: RaceCode, body: Body = Body()) -> object:
    player = await ensure_player(request)
    code = await matches.join(code, player.id)
    remember_race(request, code)
    return await _describe(code, player.id)


@router.post("races/{code}/wait", response=_RACE)
async def wait(request: HttpRequest, code: RaceCode, body: Body = Body()) -> object:
    """For a spectator: asks for a seat in the next round, or after the last in the rematch."""
    asker = await _asker(request)
    return await _describe(await matches.ask_for_next_seat(code, asker), asker)


@router.post("races/{code}/ready", response=_RACE)
async def ready(
    request: HttpRequest, code: RaceCode, body: bodies.Readiness = bodies.Readiness()
) -> object:
    asker = await _asker(request)
    await lobby.set_ready(code, asker, body.ready is not False)
    return await _describe(code, asker)


@router.post("races/{code}/leave", response=_RACE)
async def leave(
    request: HttpRequest, code: RaceCode, body: bodies.Leaving = bodies.Leaving()
) -> object:
    asker = await _asker(request)
    await dispatch.leave(code, asker, keep_hosting=body.keep_hosting or False)
    return await _describe(code, asker)


@router.post("races/{code}/start", response=_RACE)
async def start(request: HttpRequest, code: RaceCode, body: Body = Body()) -> object:
    """For the host: starts with those who are ready."""
    asker = await _asker(request)
    await lobby.start(code, asker)
    return await _describe(code, asker)


@router.post("races/{code}/end", response=_RACE)
async def end(request: HttpRequest, code: RaceCode, body: Body = Body()) -> object:
    """For a host who is not racing: ends the race now, or between two rounds the match."""
    asker = await _asker(request)
    await lobby.end_early(code, asker)
    return await _describe(code, asker)


@router.post("races/{code}/remove", response=_RACE)
async def remove(request: HttpRequest, code: RaceCode, body: bodies.Removal) -> object:
    """For the host: takes a seat away."""
    asker = await _asker(request)
    await lobby.remove(code, asker, body.seat)
    return await _describe(code, asker)


@router.post("races/{code}/readmit", response=_RACE)
async def readmit(request: HttpRequest, code: RaceCode, body: bodies.Readmission) -> object:
    """For the host: lets someone who was removed join again."""
    asker = await _asker(request)
    await lobby.readmit(code, asker, body.tag)
    return await _describe(code, asker)


@router.post("races/{code}/rival", response=_RACE)
async def rival(request: HttpRequest, code: RaceCode, body: bodies.Rival) -> object:
    """For the host: adds a computer rival."""
    asker = await _asker(request)
    await lobby.add_rival(code, asker, body.pace)
    return await _describe(code, asker)


@router.post("races/{code}/configure", response=_RACE)
async def configure(
    request: HttpRequest, code: RaceCode, body: bodies.RaceSettings = bodies.RaceSettings()
) -> object:
    """For the host: changes the settings that are given."""
    asker = await _asker(request)
    await lobby.configure(
        code,
        asker,
        rules=RULE_SETS.get(body.rules),
        difficulty=body.difficulty,
        minutes=body.minutes,
        auto_start=body.auto_start,
        rounds=body.rounds,
        classroom=body.classroom,
    )
    return await _describe(code, asker)


@router.post("races/{code}/hold", response=_RACE)
async def hold(
    request: HttpRequest, code: RaceCode, body: bodies.Holding = bodies.Holding()
) -> object:
    """For the host: keeps the next round from starting by itself, or lets it."""
    asker = await _asker(request)
    await matches.hold(code, asker, body.held is not False)
    return await _describe(code, asker)


@router.post("races/{code}/lock", response=_RACE)
async def lock(
    request: HttpRequest, code: RaceCode, body: bodies.Locking = bodies.Locking()
) -> object:
    """For a classroom's host: keeps newcomers out, or lets them in."""
    asker = await _asker(request)
    await lobby.lock(code, asker, body.locked is not False)
    return await _describe(code, asker)


@router.post("races/{code}/rename", response=_RACE)
async def rename(request: HttpRequest, code: RaceCode, body: bodies.PupilName) -> object:
    """For a classroom's host: changes what a pupil is called there."""
    asker = await _asker(request)
    await lobby.rename_pupil(code, asker, body.seat, parse_name(body.name))
    return await _describe(code, asker)


@router.post("races/{code}/react", response=_RACE)
async def react(request: HttpRequest, code: RaceCode, body: bodies.Reacting) -> object:
    """For a racer whose game is over."""
    asker = await _asker(request)
    await reactions.react(code, asker, body.reaction)
    return await _describe(code, asker)


@router.post("races/{code}/{slug:action}", include_in_schema=False)
async def unknown_action(
    request: HttpRequest, code: RaceCode, action: str, body: Body = Body()
) -> None:
    raise Refused(Reason.NOT_FOUND, "A race has no such action.")


async def _asker(request: HttpRequest) -> int:
    """The asker's id. `ensure_player` is the last resort, so a lobby works while SQL is away."""
    return await player_id_of(request.session) or (await ensure_player(request)).id


async def _describe(code: str, player_id: int | None) -> object:
    summary, now = await find_race(code)
    return await describe_race(summary, player_id, now)
