"""The process that writes results, on a real server."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psutil
import psycopg
import pytest

from games.runtime.recorder import ITEMS_BEFORE_A_PROCESS
from tests.support.postgres import Postgres
from tests.support.processes import eventually
from tests.support.racing import play_race
from tests.support.server import Server


def finish_games(player, how_many):
    games = [player.post("/api/games", difficulty="random")["id"] for _ in range(how_many)]
    for game_id in games:
        player.post(f"/api/games/{game_id}/moves", version=0, moves=["draw", "finish"])
    return games


def saved(server):
    return {game_id for (game_id,) in server.query("SELECT game_id FROM games_result")}


def recorders(server):
    lines = (line for line in server.log.splitlines() if "recorder started" in line)
    return [json.loads(line)["recorder"] for line in lines]


@pytest.fixture(params=["sqlite", "postgresql"])
def busy_server(request, site_folder, visit):
    with ExitStack() as stack:
        url = None if request.param == "sqlite" else stack.enter_context(Postgres()).new_database()
        server = stack.enter_context(Server(site_folder, DATABASE_URL=url))
        games = finish_games(visit(server), ITEMS_BEFORE_A_PROCESS - 1)
        eventually(lambda: saved(server) == set(games))
        assert recorders(server) == []
        finish_games(visit(server), 1)
        eventually(lambda: recorders(server), 60)
        yield server
    assert server.log.count("batch failed") == server.log.count("_RowsLocked")
    assert "Traceback" not in server.log


def test_it_writes_dailies_races_and_ratings_and_holds_up_no_move(busy_server, visit):
    amira, kofi = visit(busy_server, "Amira"), visit(busy_server, "Kofi")
    recorder = psutil.Process(*recorders(busy_server))
    recorder.suspend()
    try:
        daily = amira.win_daily()
        kofi.win_practice()
        assert daily.id not in saved(busy_server)
    finally:
        recorder.resume()
    eventually(lambda: kofi.get("/api/leaderboard/daily")["total"] == 1)
    assert "Pyramid cleared!" in amira.page(f"/games/{daily.id}/result")

    with ThreadPoolExecutor(2) as threads:
        (code,) = set(threads.map(lambda each: each.post("/api/duels")["code"], (amira, kofi)))
    play_race(amira, code)
    play_race(kofi, code, moves=0)
    assert eventually(lambda: amira.get("/api/me")["rating"]) == 1605
    assert recorder.is_running()


@pytest.mark.parametrize("busy_server", ["sqlite"], indirect=True)
def test_when_it_dies_no_result_is_lost_and_another_takes_over(busy_server, visit):
    first = psutil.Process(*recorders(busy_server))
    first.kill()
    eventually(lambda: not first.is_running() or first.status() == psutil.STATUS_ZOMBIE)
    games = finish_games(visit(busy_server), ITEMS_BEFORE_A_PROCESS)
    eventually(lambda: saved(busy_server) >= set(games))
    eventually(lambda: len(recorders(busy_server)) == 2, 60)


@pytest.mark.parametrize("busy_server", ["postgresql"], indirect=True)
def test_a_player_whose_row_is_locked_holds_up_nobody_elses_result(busy_server, visit):
    amira, kofi = visit(busy_server, "Amira"), visit(busy_server, "Kofi")
    with psycopg.connect(busy_server.environment["DATABASE_URL"]) as blocker:
        blocker.execute("SELECT 1 FROM games_player WHERE name = 'Amira' FOR UPDATE")
        held = amira.win_practice()
        eventually(lambda: busy_server.query("SELECT 1 FROM pg_locks WHERE NOT granted"))
        assert "Pyramid cleared!" in kofi.page(f"/games/{kofi.win_practice().id}/result")
        assert "database unavailable" not in busy_server.log
        assert held.id not in saved(busy_server)
    eventually(lambda: held.id in saved(busy_server))
