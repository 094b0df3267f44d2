"""What a game costs to look at does not depend on how long its log is."""

import threading

import pytest

from games.engine import game as engine
from games.engine.moves import parse_log
from games.engine.rules import CLASSIC
from games.live.store import Append
from games.play import saved
from games.play.finding import require_game
from games.play.loading import load_game
from games.play.practice import start_practice
from games.play.progress import known_progress
from games.play.terms import game_key
from games.races.archive import find_race
from tests.support.decks import EASY, EASY_LINE
from tests.support.in_process import IN_PROCESS, new_player, play, settle, signed_in, start_race

pytestmark = IN_PROCESS

LONG = 1000


@pytest.fixture
def replayed(monkeypatch):
    """For each move that is replayed from now on, whether that was on the event loop."""
    on_the_loop, real = [], engine.play

    def counted(*arguments):
        on_the_loop.append(threading.current_thread() is threading.main_thread())
        return real(*arguments)

    for module in (engine, saved):
        monkeypatch.setattr(module, "play", counted)
    return on_the_loop


async def play_on_another_worker(store, game_id):
    for version in range(LONG):
        assert await store.append(Append(game_key(game_id), version, ("draw", "undo")[version % 2]))


@pytest.fixture
async def owner():
    return await new_player()


@pytest.fixture
async def long_game(store, owner):
    game_id = (await start_practice(owner.id, CLASSIC, EASY)).id
    await play_on_another_worker(store, game_id)
    return game_id


async def test_a_stranger_is_refused_before_any_move_is_replayed(long_game, replayed):
    stranger, api = signed_in(await new_player()), f"/api/games/{long_game}"
    gets = [api, f"/games/{long_game}", f"/games/{long_game}/result"]
    gets += [f"{api}/replay", f"{api}/link", f"/games/{long_game}/review"]
    posts = [f"{api}/{action}" for action in ("moves", "coach", "challenge", "review", "again")]
    body = {"version": 0, "moves": []}
    answers = [await stranger.get(path) for path in gets]
    answers += [await stranger.post(path, body, "application/json") for path in posts]
    assert [each.status_code for each in answers] == [403] * 3 + [409] * 3 + [403] * 3 + [409] * 2
    assert replayed == []


async def test_a_long_game_is_replayed_once_and_off_the_loop(long_game, owner, replayed):
    client = signed_in(owner)
    for _ in range(3):
        assert (await client.get(f"/api/games/{long_game}")).json()["state"]["version"] == LONG
    await play(long_game, ["finish"])
    await settle()
    assert replayed == [False] * LONG

    replayed.clear()
    for _ in range(3):
        assert (await load_game(long_game)).saved
    assert replayed == [False] * (LONG + 1)


async def test_a_stranger_learns_that_a_game_is_over_without_a_replay(long_game, replayed):
    await play(long_game, EASY_LINE)
    known_progress().clear()
    replayed.clear()
    assert (await signed_in(await new_player()).get(f"/games/{long_game}")).status_code == 303
    assert ((await require_game(long_game)).saved, replayed) == (None, [])


async def test_an_idle_race_is_never_replayed_again(store, time, replayed):
    room = await start_race(time, await new_player(), await new_player())
    for entrant in room.people:
        await play_on_another_worker(store, entrant.game)
    for _ in range(5):
        time.advance(2)
        await settle()
        await find_race(room.code)
    assert replayed == [False] * 2 * LONG


@pytest.mark.parametrize("moves", [["finish"], ["draw", "finish"], ["draw", "undo", "finish"]])
async def test_a_store_that_lost_writes_outweighs_what_the_worker_remembers(store, time, moves):
    room = await start_race(time, await new_player(), await new_player())
    game_id = room.people[0].game
    key = game_key(game_id)
    header = await store.header(key)
    await play(game_id, ["draw", "draw"])
    assert (await load_game(game_id)).version == 2
    await find_race(room.code)

    await store.delete(key)
    await store.create(key, header, 2**42)
    time.advance(1)
    for version, move in enumerate(moves):
        await store.append(Append(key, version, move))
    assert [move.text for _, move in parse_log((await load_game(game_id)).log)] == moves
    statuses = {each.seat: each.status for each in (await find_race(room.code))[0].standings}
    assert statuses == {1: "finished", 2: "playing"}
