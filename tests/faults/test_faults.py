"""Real processes are killed, paused and emptied while bots play."""

import json
import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import psutil
import psycopg
import pytest
from django.db import OperationalError

from games.runtime.postgres import Connection, Cursor, Overdue
from games.runtime.sql_deadlines import deadline, long_job
from pyramid_site.data.connecting import open_database
from pyramid_site.data.migrating import MIGRATION_LOCK
from pyramid_site.data.tables import save_tables
from tests.support.decks import EASY_LINE, winning_line
from tests.support.pgbouncer import PgBouncer
from tests.support.postgres import PASSWORD, Postgres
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


def workers_that_know(server, since):
    """The process ids of the workers whose probes have logged that PostgreSQL is away."""
    return set(re.findall(r'"games.runtime.sql_outages","pid":(\d+)', server.log[since:]))


def test_a_full_redis_is_reported_and_drains(site, visit):
    player = visit(site.server)
    game = player.practice()
    site.redis.client.config_set("maxmemory", 1)
    try:
        assert site.server.health() == 503
        assert player.get("/healthz?check=live") == {"status": "ok"}
        assert player.refusal("/api/games") == "unavailable"
        game.play(EASY_LINE)
        eventually(lambda: not site.redis.client.exists(f"pyramid:record:game:{game.id}"))
        assert site.server.query(RESULT, game.id) == [("won", 815)]
    finally:
        site.redis.client.config_set("maxmemory", 0)


@pytest.mark.parametrize(("harm", "mend"), [("stop", "start"), ("pause", "resume")])
def test_games_go_on_while_postgresql_is_away(site, bots, visit, harm, mend):
    crowd, player = bots(site.server), visit(site.server)
    game_id = player.practice().id
    name, code = player.get("/api/me")["name"], player.post("/api/races")["code"]
    lobby, before = f"/api/races/{code}", len(site.server.log)
    getattr(site.postgres, harm)()
    try:
        assert site.server.health() == 503
        eventually(lambda: len(workers_that_know(site.server, before)) == 2)
        with ThreadPoolExecutor(35) as browsers:
            list(browsers.map(player.page, [f"/games/{game_id}", f"/race/{code}"] * 17 + ["/"]))
        assert "Back in a moment" in player.http.get("/admin/").text
        # A worker that has not seen the name yet cannot know it.
        assert player.post(f"{lobby}/ready")["entrants"][0]["name"] in (name, "A player")
        assert "data-score" in player.page(f"/games/{game_id}")
        assert player.open_game(game_id).play(EASY_LINE)["status"] == "won"
        assert player.http.get("/api/leaderboard/daily").json()["error"] == "unavailable"
        assert player.get("/healthz?check=live") == {"status": "ok"}
        metrics = player.http.get("/metrics", headers={"Authorization": "Bearer scraper"}).text
        assert int(re.search(r"^pyramid_results_waiting (\d+)", metrics, re.MULTILINE)[1]) >= 1
    finally:
        getattr(site.postgres, mend)()
    assert eventually(lambda: site.server.query(RESULT, game_id), 60) == [("won", 815)]
    eventually(lambda: site.server.log[before:].count("database is back") >= 2)
    crowd.audit()


def test_a_game_and_a_race_load_before_a_stuck_query_is_given_up(site, visit):
    player = visit(site.server)
    game_id, code = player.practice().id, player.post("/api/races")["code"]
    before = len(site.server.log)
    with psycopg.connect(site.server.environment["DATABASE_URL"]) as blocker:
        blocker.execute("LOCK games_player")
        assert "data-score" in player.page(f"/games/{game_id}")
        assert code in player.page(f"/race/{code}")
        assert "database unavailable" not in site.server.log[before:]


def test_a_standby_is_not_healthy_and_its_results_land_once_it_is_promoted(site, visit):
    player = visit(site.server)
    game = player.practice()
    site.postgres.restart_as_standby()
    try:
        assert game.play(EASY_LINE)["status"] == "won"

        def reads_but_is_unwell():
            is_reading = player.http.get("/api/leaderboard/all").is_success
            return is_reading and site.server.health() == 503 and "ReadOnly" in site.server.log

        eventually(reads_but_is_unwell)
    finally:
        site.postgres.promote()
    assert eventually(lambda: site.server.query(RESULT, game.id), 60) == [("won", 815)]
    eventually(lambda: site.server.health() == 200)


def test_a_query_past_its_deadline_is_stopped_on_the_server_too(site, django_db_blocker):
    url = site.server.environment["DATABASE_URL"]
    blocked = "SELECT pg_advisory_xact_lock(1)"
    with psycopg.connect(url) as blocker, django_db_blocker.unblock(), deadline(0.01):
        blocker.execute(blocked)
        with open_database(url) as database, pytest.raises(OperationalError, match="in time"):
            database.cursor().execute(blocked)
        waiting = "SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"
        eventually(lambda: not site.server.query(waiting))
        with long_job(), open_database(url) as database:
            database.cursor().execute("SELECT pg_sleep(0.6)")


@pytest.mark.parametrize("wait", ["commit", "rollback", "executemany"])
def test_no_kind_of_wait_for_a_silent_postgresql_is_without_end(site, wait):
    url = site.server.environment["DATABASE_URL"]
    with closing(Connection.connect(url, cursor_factory=Cursor)) as connection:
        cursor = connection.cursor().execute("SELECT pg_backend_pid()")
        backend = psutil.Process(cursor.fetchone()[0])
        waits = {"executemany": lambda: cursor.executemany("SELECT %s", [[1]])}
        backend.suspend()
        try:
            with deadline(0.01), pytest.raises(Overdue):
                (waits.get(wait) or getattr(connection, wait))()
        finally:
            backend.resume()


@pytest.fixture
def own_postgres():
    """To silence without the shared site's workers noticing."""
    with Postgres() as postgres:
        yield postgres


def test_a_site_starts_plays_is_backed_up_and_stops_behind_pgbouncer(
    own_postgres, site_folder, visit, django_db_blocker
):
    direct = own_postgres.new_database()
    with PgBouncer(own_postgres) as bouncer, psycopg.connect(direct) as other_host:
        server = Server(site_folder, DATABASE_URL=bouncer.url_for(direct))
        other_host.execute("SELECT pg_advisory_lock(13)")  # As the released code left it.
        other_host.execute("SELECT pg_advisory_xact_lock(%s, %s)", MIGRATION_LOCK)
        with ThreadPoolExecutor() as thread:
            starting = thread.submit(server.start, 120)
            try:
                eventually(lambda: server.process and "Waiting for another start" in server.log, 60)
                assert other_host.execute("SELECT to_regclass('games_player')").fetchone() == (
                    None,
                )
            finally:
                other_host.commit()
        with ExitStack() as running:
            running.push(starting.result())
            held = "SELECT objsubid FROM pg_locks WHERE locktype = 'advisory'"
            assert other_host.execute(held).fetchall() == [(1,)], "a second start would wait"
            player = visit(server, "Pooled")
            game = player.win_practice()
            assert eventually(lambda: server.query(RESULT, game.id)) == [("won", 815)]
            # More often than psycopg runs a statement before it prepares it.
            assert {player.get("/api/me")["name"] for _ in range(12)} == {"Pooled"}
            with django_db_blocker.unblock():
                save_tables(server.environment["DATABASE_URL"], site_folder / "copy")
            with closing(sqlite3.connect(site_folder / "copy")) as copy:
                assert copy.execute(RESULT, [game.id]).fetchall() == [("won", 815)]

            # It stops when told, even with a query in hand that will never be answered.
            other_host.execute("LOCK TABLE games_result IN EXCLUSIVE MODE")
            player.win_practice()
            eventually(lambda: server.query("SELECT 1 FROM pg_locks WHERE NOT granted"))
            own_postgres.pause()
            running.callback(own_postgres.resume)
            assert server.stop() == 0
            assert "Traceback" not in server.log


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
