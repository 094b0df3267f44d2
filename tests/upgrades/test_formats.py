"""Readers refuse a format that is newer than theirs, and ignore fields that they do not know."""

import json
import sqlite3
from contextlib import closing, nullcontext

import pytest

from games import clock
from games.deals.dailies import find_or_make
from games.engine.moves import parse_log
from games.engine.rules import CLASSIC
from games.formats import FORMAT
from games.live.sqlite_store import SqliteStore
from games.live.store import Append
from games.models import ArchivedRace, Daily, Result
from games.play.live_game import LiveGame
from games.play.loading import load_game
from games.play.practice import start_practice
from games.play.terms import game_key
from games.players.sessions import claimed_id
from games.races import lobby
from games.races.archive import archived_race, find_race
from games.races.room_codes import room_key
from games.refusals import Refused
from games.runtime.sql import sql
from tests.support.decks import EASY
from tests.support.in_process import IN_PROCESS, new_player, play, settle, start_race

pytestmark = IN_PROCESS


def refused_as_newer():
    return pytest.raises(Refused, match="newer release")


async def rewrite(store, key, change):
    text = await store.header(key)
    assert await store.amend(key, text, json.dumps(change(json.loads(text))), 2**42)


async def test_a_game_may_have_fields_that_this_release_does_not_know(store):
    game_id = (await start_practice((await new_player()).id, CLASSIC, EASY)).id
    await rewrite(store, game_key(game_id), lambda terms: terms | {"wager": 4})
    await store.append(Append(game_key(game_id), 0, "Ks mood=calm"))
    assert (await load_game(game_id)).game.score == 5
    assert parse_log("900:Ks:0:calm") == parse_log("900:Ks")
    await rewrite(store, game_key(game_id), lambda terms: terms | {"format": FORMAT + 1})
    with refused_as_newer():
        await load_game(game_id)


async def test_an_open_game_that_a_newer_release_has_moved_in_is_not_taken_for_damaged(store):
    game_id = (await start_practice((await new_player()).id, CLASSIC, EASY)).id
    live, key = LiveGame(await load_game(game_id)), game_key(game_id)
    await rewrite(store, key, lambda terms: terms | {"format": FORMAT + 1})
    await store.append(Append(key, 0, "shuffle"))
    with refused_as_newer():
        await live.refresh()
    assert await store.header(key)


@pytest.mark.parametrize("version", [FORMAT, FORMAT + 1])
async def test_so_may_a_room(store, time, version):
    code = (await lobby.open_room((await new_player()).id, CLASSIC)).code

    def from_the_future(room):
        entrants = [entrant | {"points": 3} for entrant in room["entrants"]]
        return room | {"format": version, "teams": 3, "entrants": entrants}

    await rewrite(store, room_key(code), from_the_future)
    with refused_as_newer() if version > FORMAT else nullcontext():
        assert len((await find_race(code))[0].room.people) == 1


async def test_rows_of_a_newer_format_are_refused(store, time):
    room = await start_race(time, await new_player(), await new_player())
    for entrant in room.people:
        await play(entrant.game, ["finish"])
    await settle()
    await store.delete(game_key(room.people[0].game))
    await find_or_make(clock.today())
    for model, read in (
        (Result, lambda: load_game(room.people[0].game)),
        (ArchivedRace, lambda: archived_race(room.code)),
        (Daily, lambda: find_or_make(clock.today())),
    ):
        assert await read()
        await sql(model.objects.update)(format=FORMAT + 1)
        with refused_as_newer():
            await read()


async def test_so_are_a_session_and_the_sqlite_store(tmp_path):
    assert claimed_id({"format": 1, "player": 7}) == 7
    with refused_as_newer():
        claimed_id({"format": FORMAT + 1, "player": 7})
    with closing(sqlite3.connect(tmp_path / "newer")) as database:
        database.execute(f"PRAGMA user_version = {FORMAT + 1}")
    with refused_as_newer():
        SqliteStore(tmp_path / "newer")
