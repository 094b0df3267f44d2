import re
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
import redis
from websockets.exceptions import ConnectionClosed

from games import limits
from tests.support.decks import winning_line
from tests.support.processes import ROOT, eventually
from tests.support.redis_server import RedisServer
from tests.support.server import Server


@pytest.fixture(scope="module")
def limited(tmp_path_factory, prepared):
    folder = tmp_path_factory.mktemp("limited")
    with (
        RedisServer(folder / "redis") as redis,
        Server(prepared(folder / "site"), limits=True, REDIS_URL=redis.url) as server,
    ):
        yield server
        assert "Traceback" not in server.log


def uses_until_refused(use, most):
    for count in range(most + 1):
        if use().status_code == 429:
            return count
    return None


def use_all_but_three(server, rate, use):
    """One use is real. The rest are written in, so that a test need not outrun the window."""
    with redis.Redis.from_url(server.environment["REDIS_URL"]) as client:
        counts = f"pyramid:held:{rate.name}:*"
        known = set(client.keys(counts))
        assert use().is_success
        (count,) = set(client.keys(counts)) - known
        client.zadd(count, {f"use {number}": 2**42 for number in range(rate.times - 4)})


def test_a_class_behind_one_address_meets_no_limit(limited, visit):
    pupils = [visit(limited, f"Pupil {number}") for number in range(35)]

    def lesson(pupil):
        pupil.connect("/ws/leaderboard/daily").receive()
        for _ in range(3):
            pupil.win_practice()
        return pupil.page(f"/games/{pupil.win_daily().id}/result")

    with ThreadPoolExecutor(35) as threads:
        assert all("Pyramid cleared!" in page for page in threads.map(lesson, pupils))


def test_a_clear_under_the_human_floor_is_told_so_and_not_ranked(limited, visit):
    player = visit(limited)
    game = player.daily()
    moves = winning_line(limited.deck_of(game.id))
    for start in range(0, len(moves), 100):
        player.post(f"/api/games/{game.id}/moves", version=start, moves=moves[start : start + 100])
    assert "kept, but not ranked" in player.page(f"/games/{game.id}/result")
    assert player.get("/api/leaderboard/daily")["you"] is None


@pytest.mark.parametrize(
    ("path", "rate"), [("/api/games", limits.NEW_GAMES), ("/api/races", limits.NEW_ROOMS)]
)
def test_a_player_can_make_only_so_many_games_and_rooms(limited, visit, path, rate):
    player = visit(limited)
    assert uses_until_refused(lambda: player.try_post(path), rate.times) == rate.times
    assert visit(limited).try_post(path).is_success


def test_guessing_codes_is_limited_for_each_address(limited, visit):
    def from_address(address):
        player = visit(limited, headers={"X-Forwarded-For": address})
        return lambda: player.submit("/me/restore", code="BCDF-GHJK")

    times = limits.WRONG_CODES.times
    assert uses_until_refused(from_address("2001:db8::1"), times) == times
    assert from_address("192.0.2.7, 2001:db8::2")().status_code == 429
    assert from_address("192.0.2.7")().status_code == 400


def test_an_address_can_make_only_so_many_players(limited, visit):
    player = visit(limited, headers={"X-Forwarded-For": "192.0.2.8"})

    def arrive():
        player.http.cookies.delete("sessionid")
        return player.try_post("/api/me")

    use_all_but_three(limited, limits.NEW_PLAYERS, arrive)
    assert uses_until_refused(arrive, limits.NEW_PLAYERS.times) == 3


@pytest.mark.parametrize(
    ("rate", "method", "path"),
    [
        (limits.EMBEDDED_GAMES, "POST", "/api/embed/games"),
        (limits.MOVE_POSTS, "POST", "/api/games/{open}/moves"),
        (limits.SOLVER_QUESTIONS, "POST", "/api/games/{open}/coach"),
        (limits.SOLVER_QUESTIONS, "POST", "/api/games/{over}/review"),
        (limits.REPLAYS, "GET", "/api/games/{over}/replay"),
        (limits.CHANGES, "POST", "/api/me"),
    ],
    ids=lambda value: getattr(value, "name", value),
)
def test_each_rate_stops_one_asker_at_its_limit_and_nobody_else(limited, visit, rate, method, path):
    body = {"version": 0, "moves": [], "difficulty": "random", "name": "Noor"}

    def asker(address):
        player = visit(limited, headers={"X-Forwarded-For": address})
        games = {"open": player.practice().id, "over": player.win_practice().id}
        return lambda: player.http.request(
            method, path.format(**games), json=body, headers=player.csrf
        )

    ask = asker("192.0.2.20")
    use_all_but_three(limited, rate, ask)
    assert uses_until_refused(ask, rate.times) == 3
    assert asker("192.0.2.21")().is_success


def test_guessing_an_admins_password_is_limited_for_each_address(limited, visit):
    limited.run("createsuperuser", "--noinput", "--username=op", "--email=op@example.org")
    guesser, times = visit(limited), limits.ADMIN_LOGINS.times
    assert (
        uses_until_refused(lambda: guesser.submit("/admin/login/", username="op"), times) == times
    )
    assert (
        visit(limited, headers={"X-Forwarded-For": "192.0.2.9"}).submit("/admin/login/").is_success
    )


def test_a_flood_of_messages_closes_the_socket(limited, visit):
    game = visit(limited).practice()
    with suppress(ConnectionClosed):
        for _ in range(5 * limits.MESSAGE_BURST):
            game.send("{}")
    assert (game.close_code(), game.received[-1]["error"]) == (4429, "rate_limited")


def test_a_player_can_open_only_so_many_sockets(limited, visit):
    player = visit(limited)
    first = player.practice()
    for _ in range(limits.SOCKETS_PER_PLAYER - 1):
        player.open_game(first.id)
    assert player.connect(f"/ws/games/{first.id}").close_code() == 4429
    first.connection.close()
    eventually(lambda: player.connect(f"/ws/games/{first.id}").receive()["type"] == "state")


def test_a_large_body_is_refused_before_it_is_sent(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        connection.sendall(
            b"POST /api/me HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9999999\r\n\r\n"
        )
        assert connection.recv(4096).startswith(b"HTTP/1.1 413")


def test_the_docs_give_every_limit_with_its_present_value():
    table = (ROOT / "docs/limits.md").read_text()
    for name, value in vars(limits).items():
        if name.isupper() and name not in ("DAY", "HOUR", "MINUTE"):
            number = getattr(value, "times", value)
            assert re.search(rf"\b{number:,}\b.*`{name}`", table), name
