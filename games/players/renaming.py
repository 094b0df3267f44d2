"""Changes the name of the player behind a request."""

from django.http import HttpRequest

from games import limits
from games.models import Player
from games.players.sessions import ensure_player
from games.runtime.sql import sql


async def rename(request: HttpRequest, name: str) -> Player:
    """`name` has been through `parse_name`."""
    player = await ensure_player(request)
    await limits.spend(limits.CHANGES, player.id)
    await sql(Player.objects.filter(id=player.id).update)(name=name)
    player.name = name
    return player
