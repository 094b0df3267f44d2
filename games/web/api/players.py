"""`/api/me`."""

from django.http import HttpRequest, HttpResponse

from games.players.renaming import rename
from games.players.sessions import ensure_player, visitor
from games.web.json_input import optional
from games.web.requests import allow, body_of, json_response


@allow("GET", "POST")
async def me(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        player = await visitor(request)
    elif (name := optional(body_of(request), "name", str)) is None:
        player = await ensure_player(request)
    else:
        player = await rename(request, name)
    return json_response({"name": player and player.name, "tag": player and player.tag})
