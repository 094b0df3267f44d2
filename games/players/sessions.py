"""The player behind a request.

The session is a signed cookie, so a socket or a move needs no SQL to know whose it is.
"""

from collections.abc import Mapping
from typing import Any

from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest

from games import clock, limits
from games.formats import FORMAT, require_readable
from games.models import Player
from games.players.networks import client_network
from games.players.roster import create_player, find_player
from games.runtime.sql import sql

_PLAYER_KEYS = ("player", "day", "game", "race", "rules", "difficulty")


def player_id_of(session: SessionBase | Mapping[str, Any]) -> int | None:
    require_readable(session.get("format", FORMAT))
    player_id: int | None = session.get("player")
    return player_id


def find_visitor(request: HttpRequest) -> Player | None:
    """Uses SQL. Also renews the cookie, once a day."""
    player_id = player_id_of(request.session)
    player, today = find_player(player_id), clock.today()
    if player is None:
        return None
    if player.last_seen != today:
        Player.objects.filter(id=player.id).update(last_seen=today)
    if player.id != player_id or request.session.get("day") != today.isoformat():
        sign_in(request, player)
    return player


async def visitor(request: HttpRequest) -> Player | None:
    return await sql(find_visitor)(request) if player_id_of(request.session) else None


async def ensure_player(request: HttpRequest) -> Player:
    """The visitor's player, made now if this is their first POST."""
    player = await visitor(request)
    if player is None:
        await limits.spend(limits.NEW_PLAYERS, client_network(request))
        player = await sql(create_player)()
        sign_in(request, player)
    return player


def sign_in(request: HttpRequest, player: Player) -> None:
    request.session.update({"format": FORMAT, "player": player.id, "day": str(clock.today())})


def sign_out(request: HttpRequest) -> None:
    for key in _PLAYER_KEYS:
        request.session.pop(key, None)
