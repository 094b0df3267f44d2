"""Changes the name of the player behind a request."""

from django.db.models import F
from django.http import HttpRequest

from games import limits
from games.models import Player
from games.players.sessions import ensure_player
from games.runtime.sql import sql


async def rename(request: HttpRequest, name: str) -> Player:
    """Sets a name that `parse_name` has checked. If the old one was hidden, it awaits review."""
    player = await ensure_player(request)
    await limits.spend(limits.CHANGES, player.id)
    if name != player.name:
        change = sql(Player.objects.filter(id=player.id).update)
        await change(name=name, name_awaits_review=F("name_hidden"))
        player.name = name
    return player


async def introduce(request: HttpRequest, own_name: str) -> Player:
    """The player for a form that offers a name, renamed unless they left it blank."""
    return await (rename(request, own_name) if own_name else ensure_player(request))
