"""A socket that follows a request takes its word for the cookie, but only briefly."""

import pytest
from django.test import AsyncClient

from games.players import directory
from games.players.cookies import open_session
from games.players.personal_data import delete_player
from games.players.sessions import announce_change, socket_player_id
from games.players.vouching import VOUCHED_MS, vouchers
from games.runtime.sql import sql
from tests.support.in_process import IN_PROCESS, new_player, post_json, signed_in

pytestmark = IN_PROCESS


@pytest.fixture
async def just_dealt(store, time):
    """A player whose request has just been answered, and the session that their socket brings."""
    player = await new_player()
    client = signed_in(player)
    vouchers()
    time.advance(1)
    return player, await session_after_a_deal(client)


async def session_after_a_deal(client):
    await post_json(client, "/api/games", difficulty="random")
    return open_session({name: each.value for name, each in client.cookies.items()})[1]


async def test_it_makes_no_query(just_dealt, monkeypatch):
    player, session = just_dealt
    monkeypatch.delattr(directory, "read_listings")
    assert await socket_player_id(session) == player.id


async def test_nor_does_a_new_players_first_socket(time, monkeypatch):
    vouchers()
    time.advance(1)
    session = await session_after_a_deal(AsyncClient())
    monkeypatch.delattr(directory, "read_listings")
    assert await socket_player_id(session) == session["player"]


async def test_it_asks_again_once_any_player_has_changed(just_dealt):
    player, session = just_dealt
    await sql(delete_player)(player.id)
    announce_change(player.id)
    assert await socket_player_id(session) is None


async def test_it_asks_again_after_a_few_seconds_in_case_that_news_was_lost(just_dealt, time):
    player, session = just_dealt
    await sql(delete_player)(player.id)
    time.advance(VOUCHED_MS / 1000)
    assert await socket_player_id(session) is None


async def test_it_does_not_vouch_for_an_older_cookie_of_the_same_player(just_dealt):
    _, session = just_dealt
    session["serial"] = -1
    assert await socket_player_id(session) is None
