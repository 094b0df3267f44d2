import re
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import httpx
import psutil
import pytest

from pyramid_site.addresses import machine_addresses
from tests.support.processes import ROOT, clean_environment, eventually, free_port
from tests.support.redis_server import RedisServer
from tests.support.server import PYRAMID, UVICORN, UVICORN_RECIPE, Server


def refusal_to_start(folder, *options, **variables):
    environment = clean_environment(**{"PYRAMID_DATA_DIR": folder} | variables)
    command = [PYRAMID, "serve", "--port", "0", *options]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1), done.stderr
    return done.stderr


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("REDIS_URL", "localhost:6379"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:{port}"),
        ("DATABASE_URL", "mysql://localhost/pyramid"),
        ("DATABASE_URL", "postgres://me:hunter2@127.0.0.1:{port}/pyramid"),
        ("PYRAMID_SITE_URL", "pyramid.example.org"),
        ("PYRAMID_SECRET_KEY", "hunter2"),
        ("PYRAMID_TRUSTED_PROXIES", "nginx"),
        ("PYRAMID_RATE_LIMITS", "sometimes"),
        ("PYRAMID_TIME_ZONE", "UTC+2"),
        ("PYRAMID_DATA_DIR", "/dev/null/data"),
    ],
)
def test_a_bad_setting_stops_start_up_with_one_line_that_names_it(tmp_path, variable, value):
    line = refusal_to_start(tmp_path, **{variable: value.format(port=free_port())})
    assert variable in line
    assert "hunter2" not in line


def test_a_busy_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as holder:
        port = str(holder.getsockname()[1])
        assert f"Port {port} is already in use" in refusal_to_start(tmp_path, "--port", port)


def test_several_workers_are_refused_without_redis(tmp_path):
    assert "needs Redis" in refusal_to_start(tmp_path, "--workers", "2")


def test_ctrl_c_stops_everything_cleanly_and_a_restart_resumes(tmp_path, visit):
    with Server(tmp_path / "site") as server:
        player = visit(server)
        game = player.daily()
        game.move("draw")
        children = psutil.Process(server.process.pid).children(recursive=True)
        server.process.send_signal(signal.SIGINT)
        assert (server.process.wait(30), game.close_code()) == (0, 4012)
        eventually(lambda: all(map(has_ended, children)))
        assert server.log.splitlines()[0] == f"Pyramid Solitaire is at {server.url}/"
        assert len(server.log.splitlines()) == 2, server.log
        server.start()
        assert player.daily().state == game.state


def test_a_stopping_worker_turns_away_requests_on_connections_that_are_open(site_folder, visit):
    with Server(site_folder, limits=True) as server:
        player, waiting = visit(server, "Waiting"), visit(server)
        game = player.practice()
        with closing(sqlite3.connect(server.folder / "site.sqlite3", timeout=30)) as blocker:
            blocker.execute("BEGIN IMMEDIATE")
            with ThreadPoolExecutor(1) as thread:
                in_hand = thread.submit(waiting.try_post, "/api/me")
                # It has counted a new player, and now waits for SQL.
                eventually(lambda: len(server.live_holds("players:127.0.0.1")) == 2)
                server.process.terminate()
                assert game.close_code() == 4012
                assert player.http.get("/api/me").json()["error"] == "unavailable"
                blocker.rollback()
                assert in_hand.result().status_code == 200
        assert server.process.wait(30) == 0
        assert "Traceback" not in server.log


def test_a_worker_stops_even_while_requests_wait_for_the_solver(site_folder):
    with Server(site_folder, PYRAMID_METRICS_TOKEN="any") as server, ExitStack() as stack:
        body = '{"rules": "strict"}'
        head = f"POST /api/embed/games HTTP/1.0\r\nHost: localhost\r\nContent-Length: {len(body)}"
        for _ in range(40):
            client = stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            client.sendall(f"{head}\r\n\r\n{body}".encode())
        eventually(lambda: server.metric('pyramid_solver_queue{pool="strict"}') > 3, 60)
        for solver in psutil.Process(server.process.pid).children():
            if "--multiprocessing-fork" in solver.cmdline():
                solver.suspend()
        server.process.terminate()
        try:
            assert server.process.wait(60) == 0
        finally:
            server.process.kill()
        assert "Traceback" not in server.log


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_on_all_addresses_an_invitation_names_the_network_and_not_localhost(site_folder, visit):
    if not (addresses := machine_addresses()):
        pytest.skip("this machine has no address but loopback")
    with Server(site_folder, "--host", "0.0.0.0") as server:
        host = f"{addresses[0]}:{server.port}"
        lobby = visit(server).submit("/race")
        assert f'value="http://{host}{lobby.url.path}"' in lobby.text
        # The friend's requests, as they would arrive, but sent over loopback.
        friend = visit(server, headers={"Host": host})
        headers = friend.csrf | {"Origin": f"http://{host}"}
        joined = friend.http.post(f"/api/races/{lobby.url.path[-6:]}/join", headers=headers)
        assert len(joined.json()["entrants"]) == 2
        assert friend.http.get("/", headers={"Host": "other.example"}).status_code == 400


def script_of(player):
    return re.search(r'src="(/static/[^"]+\.js)"', player.page("/"))[1]


@pytest.mark.parametrize("name", ["runserver", "uvicorn"])
def test_the_same_application_runs_under_other_servers(tmp_path, visit, name):
    server = Server(tmp_path / "site")
    if name == "runserver":
        server.command = [sys.executable, ROOT / "manage.py", name, "--noreload", str(server.port)]
    else:
        for step in (line.split() for line in UVICORN_RECIPE):
            assert step[0] != "pyramid" or server.run(*step[1:]).returncode == 0
        server.command = [*UVICORN, f"--port={server.port}"]
        server.environment["PYRAMID_TIME_ZONE"] = "Asia/Tokyo"
    with server:
        player = visit(server)
        assert "import" in player.page(script_of(player))
        game = player.win_daily()
        assert eventually(lambda: player.get("/api/leaderboard/all")["total"]) == 1
        if name == "uvicorn":
            assert "midnight Tokyo time" in player.page("/")
            assert game.id not in server.log
        # Stopping must not wait for the solver, however far behind it is.
        for child in psutil.Process(server.process.pid).children():
            if "--multiprocessing-fork" in child.cmdline():
                child.suspend()
    assert "Traceback" not in server.log


def test_the_recipe_for_a_large_site_runs_workers_that_share_games_and_metrics(
    site_folder, tmp_path, visit
):
    (tmp_path / "metrics").mkdir()
    variables = {"PROMETHEUS_MULTIPROC_DIR": tmp_path / "metrics", "PYRAMID_METRICS_TOKEN": "any"}
    with (
        RedisServer(tmp_path / "redis") as redis,
        Server(
            site_folder, "--workers=2", command=UVICORN, REDIS_URL=redis.url, **variables
        ) as server,
    ):
        player = visit(server)
        game, version = player.practice(), 0
        # Either worker may take each connection.
        while len([*(tmp_path / "metrics").glob("counter_*")]) < 2 or version < 20:
            with player.open_game(game.id) as socket:
                version = socket.move("undo" if version % 2 else "draw")["version"]
        assert server.metric("pyramid_moves_total") == version
        player.win_daily()
        assert eventually(lambda: player.get("/api/leaderboard/all")["total"]) == 1
    assert "Traceback" not in server.log


def test_a_response_that_fails_half_way_drops_only_its_own_connection(site_folder, visit):
    with Server(site_folder) as server:
        player = visit(server)
        game, script = player.practice(), script_of(player)
        shutil.rmtree(server.folder / "static")
        with pytest.raises((httpx.RemoteProtocolError, httpx.ReadError)):
            player.http.get(script)
        assert game.move("Ks")["version"] == 1
        assert "FileNotFoundError" in server.log


def test_metrics_need_their_token_and_count_what_happened(site_folder, visit):
    with Server(site_folder, PYRAMID_METRICS_TOKEN="scraper") as server:
        player = visit(server)
        game = player.practice()
        game.move("Ks")
        game.move("Kc")
        assert (
            player.http.get("/metrics", headers={"Authorization": "Bearer guess"}).status_code
            == 404
        )
        text = player.http.get("/metrics", headers={"Authorization": "Bearer scraper"}).text
    assert set(text.splitlines()) >= {
        'pyramid_sockets{kind="game"} 1.0',
        "pyramid_moves_total 1.0",
        "pyramid_move_seconds_count 1.0",
        'pyramid_refusals_total{reason="covered"} 1.0',
        'pyramid_solver_queue{pool="coach"} 0.0',
        "pyramid_results_waiting 0",
    }


def test_the_migrations_match_the_models(tmp_path):
    assert Server(tmp_path / "site").run("makemigrations", "--check", "--dry-run").returncode == 0
