"""Makes and finds players. A player who was merged into another is found as that one."""

import secrets
from collections.abc import Iterable

from django.db import IntegrityError

from games import clock
from games.codes import random_code
from games.models import Player
from games.players.made_up_names import generate_name
from games.runtime.lookup import find_row

PLAYER_IDS = range(1, 2**52 + 1)


def new_player_id() -> int:
    return secrets.choice(PLAYER_IDS)


def create_player(name: str | None = None, player_id: int | None = None) -> Player:
    return Player.objects.create(
        id=player_id or new_player_id(),
        name=name or generate_name(),
        tag=random_code(4),
        created_at=clock.now(),
        last_seen=clock.today(),
    )


def find_or_create_player(player_id: int) -> Player:
    try:
        return create_player(player_id=player_id)
    except IntegrityError:
        return Player.objects.get(id=player_id)


def find_players(ids: Iterable[int | None]) -> dict[int, Player]:
    players = Player.objects.select_related("merged_into").filter(id__in=[i for i in ids if i])
    return {player.id: player.merged_into or player for player in players}


def find_player(player_id: int | None) -> Player | None:
    player = find_row(Player, id=player_id) if player_id else None
    return player and (player.merged_into or player)


def ids_of(player: Player) -> set[int]:
    """The player's own id, and those of the players who were merged into them."""
    return {player.id, *player.merged.values_list("id", flat=True)}


def are_one_player(first: int, second: int) -> bool:
    players = find_players([first, second])
    return first in players and players[first] == players.get(second)


def lock_players(ids: Iterable[int | None]) -> dict[int | None, Player | None]:
    """`lock_player` for many. They are locked in order of id, as a merge locks its two."""
    rows = Player.objects.select_for_update().filter(id__in={*filter(None, ids)}).order_by("id")
    return {row.id: lock_player(row.merged_into_id) if row.merged_into_id else row for row in rows}


def lock_player(player_id: int | None) -> Player | None:
    """Inside a transaction: finds a player, and makes other changes to them wait."""
    while player_id and (player := find_row(Player, id=player_id, lock=True)):
        if player.merged_into_id is None:
            return player
        player_id = player.merged_into_id
    return None
