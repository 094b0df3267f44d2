"""`/api/me`."""

from django.http import HttpRequest
from ninja import Router

from games.contests.ratings import rating_of
from games.models import Player
from games.players.names import parse_name
from games.players.renaming import rename
from games.players.sessions import claimed_id, ensure_player, find_visitor
from games.runtime.sql import sql
from games.web.api.answers import Me, or_refusal
from games.web.api.bodies import Renaming

router = Router(tags=["players"])


@router.get("me", response=or_refusal(Me))
async def me(request: HttpRequest) -> Me:
    """The asker's name and tag, which are null before their first POST."""
    if claimed_id(request.session) is None:
        return _describe(None)
    return await sql(lambda: _describe(find_visitor(request)))()


@router.post("me", response=or_refusal(Me))
async def change_me(request: HttpRequest, body: Renaming = Renaming()) -> Me:
    """Makes the player if need be, and sets their name if one is given."""
    if body.name is None:
        player = await ensure_player(request)
    else:
        player = await rename(request, parse_name(body.name))
    return await sql(_describe)(player)


def _describe(player: Player | None) -> Me:
    if player is None:
        return Me(name=None, tag=None, rating=None)
    return Me(name=player.name, tag=player.tag, rating=rating_of(player.id).shown)
