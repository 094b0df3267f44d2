"""Real processes are killed, paused and emptied while bots play."""

import json
import re
import sqlite3
from contextlib import closing

import psycopg
import pytest

from tests.support.decks import EASY_LINE, winning_line
from tests.support.postgres import PASSWORD
from tests.support.processes import eventually
from tests.support.server import Server

RESULT = "SELECT status, score FROM games_result WHERE game_id = ?"


def race_half_run(server, visit):
    players = [visit(server, "Amira"), visit(server, "Kofi")]
    code = players[0].post("/api/races")["code"]
    path = f"/api/races/{code}"
    games = [player.open_game(player.post(f"{path}/join")["game"]) for player in players]
    for player in players:
        player.post(f"{path}/ready")
    line = winning_line(server.race_deck(code))
    for game in games:
        game.until(lambda state: state["status"] == "playing")
        game.play(line[:10])
    started = players[0].get(path)["starts_at"]

    def finish():
        eventually(lambda: server.health() == 200)
        for player, game in reversed(list(zip(players, games, strict=True))):
            resumed = player.open_game(game.id)
            assert resumed.state == game.state
            resumed.play(line[10:])
        race = players[0].get(path)
        assert (race["phase"], race["starts_at"]) == ("over", started)
        assert [entrant["name"] for entrant in race["entrants"]] == ["Kofi", "Amira"]
        eventually(lambda: server.query("SELECT code FROM games_archivedrace WHERE code = ?", code))
        assert [len(server.query(RESULT, game.id)) for game in games] == [1, 1]

    return finish


def test_workers_are_killed_mid_move_and_mid_race(site, bots, visit):
    finish_race, crowd = race_half_run(site.server, visit), bots(site.server)
    site.kill_workers(1)
    crowd.play_on()
    site.kill_workers(2)
    crowd.audit()
    finish_race()


def test_workers_are_killed_between_a_win_and_its_sql_write(site, bots, visit):
    crowd, player = bots(site.server), visit(site.server)
    game = player.practice()
    with psycopg.connect(site.server.environment["DATABASE_URL"]) as blocker:
        blocker.execute("LOCK TABLE games_result IN EXCLUSIVE MODE")
        game.play(EASY_LINE)
        eventually(lambda: site.server.query("SELECT 1 FROM pg_locks WHERE NOT granted"))
        site.kill_workers()
        assert site.server.query(RESULT, game.id) == []
    assert eventually(lambda: site.server.query(RESULT, game.id)) == [("won", 815)]
    crowd.audit()


def test_the_sqlite_server_is_killed_mid_move_mid_race_and_before_a_write(site_folder, bots, visit):
    with Server(site_folder) as server:
        finish_race, crowd = race_half_run(server, visit), bots(server)
        server.kill()
        server.start()
        crowd.play_on()
        game = visit(server).practice()
        with closing(sqlite3.connect(server.folder / "site.sqlite3", timeout=30)) as blocker:
            blocker.execute("BEGIN IMMEDIATE")
            game.play(EASY_LINE)
            server.kill()
        assert server.query(RESULT, game.id) == []
        server.start()
        assert eventually(lambda: server.query(RESULT, game.id)) == [("won", 815)]
        crowd.audit()
        finish_race()


@pytest.mark.parametrize(("harm", "mend"), [("kill", "start"), ("pause", "resume")])
def test_redis_goes_away_and_comes_back(site, bots, visit, harm, mend):
    crowd, player = bots(site.server), visit(site.server)
    game = player.practice()
    getattr(site.redis, harm)()
    try:
        assert game.move("Ks")["error"] == "unavailable"
        assert (game.close_code(), site.server.health()) == (4503, 503)
        assert player.get("/api/leaderboard/all")["page"] == 1
    finally:
        getattr(site.redis, mend)()
    crowd.audit()
    # The move may or may not have been stored. Sent again, it is there once either way.
    resumed = player.open_game(game.id)
    resumed.move("Ks", version=0)
    assert (resumed.state["version"], resumed.state["score"]) == (1, 5)


def test_games_go_on_while_postgresql_is_away(site, bots, visit):
    crowd, player = bots(site.server), visit(site.server)
    game_id = player.practice().id
    name, lobby = player.get("/api/me")["name"], f"/api/races/{player.post('/api/races')['code']}"
    site.postgres.stop()
    try:
        # A worker that has not seen the name yet cannot know it.
        assert player.post(f"{lobby}/ready")["entrants"][0]["name"] in (name, "A player")
        assert "data-score" in player.page(f"/games/{game_id}")
        assert player.open_game(game_id).play(EASY_LINE)["status"] == "won"
        assert player.http.get("/api/leaderboard/daily").json()["error"] == "unavailable"
        assert player.get("/healthz?check=live") == {"status": "ok"}
        metrics = player.http.get("/metrics", headers={"Authorization": "Bearer scraper"}).text
        assert int(re.search(r"^pyramid_results_waiting (\d+)", metrics, re.MULTILINE)[1]) >= 1
    finally:
        site.postgres.start()
    assert eventually(lambda: site.server.query(RESULT, game_id), 60) == [("won", 815)]
    crowd.audit()


def test_emptying_redis_keeps_the_boards_and_gives_no_fresh_clock(site, visit):
    winner, player = visit(site.server, "Winner"), visit(site.server)
    won, begun = winner.win_daily(), player.daily()
    board = eventually(lambda: winner.get("/api/leaderboard/daily")["you"])
    started_at = site.server.live_header(f"game:{begun.id}")["started_at"]
    site.redis.client.flushall()

    assert "expired or was lost" in begun.move("draw")["message"]
    assert begun.close_code() == 4404
    assert site.server.live_header(f"game:{player.daily().id}")["started_at"] == started_at
    assert winner.get("/api/leaderboard/daily")["you"] == board
    assert winner.daily().state == won.state


def test_everything_restarts_in_the_middle_of_a_race(site, bots, visit):
    finish_race, crowd = race_half_run(site.server, visit), bots(site.server)
    site.crash_everything()
    crowd.audit()
    finish_race()


def test_sigterm_tells_browsers_to_reconnect_and_the_logs_keep_no_secret(site, visit):
    player, server = visit(site.server), site.server
    game, workers = player.practice(), server.workers()
    logged = len(server.log)
    assert server.stop() == 0
    assert game.close_code() == 4012
    assert not any(worker.is_running() for worker in workers)
    server.start()
    assert player.open_game(game.id).state == game.state

    assert "Traceback" not in server.log
    entries = [
        json.loads(line) for line in server.log[logged:].splitlines() if line.startswith("{")
    ]
    assert [entry["event"] for entry in entries].count("worker started") == 2
    secrets = (
        PASSWORD,
        (server.folder / "secret-key").read_text(),
        player.http.cookies["sessionid"],
    )
    assert not any(secret in server.log for secret in secrets)
