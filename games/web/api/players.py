"""`/api/me`."""

from django.http import HttpRequest
from ninja import Router

from games.players.names import parse_name
from games.players.renaming import rename
from games.players.sessions import ensure_player, visitor
from games.web.api.answers import Me, or_refusal
from games.web.api.bodies import Renaming

router = Router(tags=["players"])


@router.get("me", response=or_refusal(Me))
async def me(request: HttpRequest) -> Me:
    """The asker's name and tag, which are null before their first POST."""
    player = await visitor(request)
    return Me(name=player.name if player else None, tag=player.tag if player else None)


@router.post("me", response=or_refusal(Me))
async def change_me(request: HttpRequest, body: Renaming = Renaming()) -> Me:
    """Makes the player if need be, and sets their name if one is given."""
    if body.name is None:
        player = await ensure_player(request)
    else:
        player = await rename(request, parse_name(body.name))
    return Me(name=player.name, tag=player.tag)
