"""`/api/races`. Each action answers with the race as it then is."""

from django.http import HttpRequest, HttpResponse

from games.engine.rules import CLASSIC, parse_rules
from games.players.sessions import ensure_player, player_id_of, remember_race
from games.races import lobby
from games.races.archive import find_race
from games.races.records import parse_race_code
from games.races.rematch import rematch as open_rematch
from games.refusals import Reason, Refused
from games.web.json_input import optional, required
from games.web.requests import allow, body_of, json_response


@allow("POST")
async def create(request: HttpRequest) -> HttpResponse:
    body = body_of(request)
    rules = parse_rules(body.get("rules", CLASSIC.id))
    difficulty = optional(body, "difficulty", str)
    room = await lobby.open_room(await ensure_player(request), rules, difficulty)
    remember_race(request, room.code)
    return json_response({"code": room.code})


@allow("GET")
async def show(request: HttpRequest, code: str) -> HttpResponse:
    return await _race_response(request, parse_race_code(code))


@allow("POST")
async def rematch(request: HttpRequest, code: str) -> HttpResponse:
    code, take_seat = parse_race_code(code), optional(body_of(request), "seat", bool) is not False
    player = await ensure_player(request)
    next_code = await open_rematch(code, player, take_seat=take_seat)
    remember_race(request, next_code)
    return json_response({"code": next_code})


@allow("POST")
async def act(request: HttpRequest, code: str, action: str) -> HttpResponse:
    code, body = parse_race_code(code), body_of(request)
    # Only a name needs SQL, so a lobby keeps working while the database is away.
    player_id = player_id_of(request.session) or (await ensure_player(request)).id
    match action:
        case "join":
            await lobby.join(code, await ensure_player(request))
            remember_race(request, code)
        case "ready":
            await lobby.set_ready(code, player_id, optional(body, "ready", bool) is not False)
        case "leave":
            await lobby.leave(code, player_id, optional(body, "keep_hosting", bool) or False)
        case "start":
            await lobby.start(code, player_id)
        case "end":
            await lobby.end_early(code, player_id)
        case "remove":
            await lobby.remove(code, player_id, required(body, "seat", int))
        case "rival":
            await lobby.add_rival(code, player_id, required(body, "pace", str))
        case "configure":
            await lobby.configure(
                code,
                player_id,
                parse_rules(body["rules"]) if "rules" in body else None,
                optional(body, "difficulty", str),
                optional(body, "minutes", int),
                optional(body, "auto_start", bool),
            )
        case _:
            raise Refused(Reason.NOT_FOUND, "A race has no such action.")
    return await _race_response(request, code)


async def _race_response(request: HttpRequest, code: str) -> HttpResponse:
    summary, now = await find_race(code)
    return json_response(summary.describe(player_id_of(request.session), now))
