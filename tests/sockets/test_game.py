import json
import re

import pytest
from websockets.exceptions import InvalidStatus

from tests.support.decks import EASY, EASY_LINE, winning_line
from tests.support.processes import eventually

CARD = re.compile(r"\b[A2-9TJQK][cdhs]\b")


def test_a_game_is_played_to_one_result(each_server, visit):
    game = visit(each_server).practice()
    public = {
        key: game.state[key] for key in ("version", "status", "score", "passes_left", "stock")
    }
    assert public == {"version": 0, "status": "playing", "score": 0, "passes_left": 2, "stock": 24}
    assert (game.state["pyramid"], game.state["waste"]) == (list(EASY[:28]), [])
    assert game.play(EASY_LINE)["score"] == 815
    assert game.move("undo")["error"] == "game_over"
    query = "SELECT status, score FROM games_result WHERE game_id = ?"
    assert eventually(lambda: each_server.query(query, game.id)) == [("won", 815)]


def test_pipelined_moves_each_get_one_answer_in_order(each_server, visit):
    game = visit(each_server).practice()
    for version, move in [(0, "draw"), (1, "draw"), (1, "draw"), (2, "Kc"), (2, "Ks")]:
        game.send({"type": "move", "version": version, "move": move})
    answers = [game.receive() for _ in range(5)]
    assert [each.get("error") or each["version"] for each in answers] == [
        1,
        2,
        "stale",
        "covered",
        3,
    ]


def test_two_tabs_share_one_game(each_server, visit):
    player = visit(each_server)
    first = player.practice()
    second = player.open_game(first.id)
    first.move("Ks")
    refusal = second.move("draw")
    assert (refusal["error"], refusal["state"]) == ("stale", first.state)
    second.move("draw")
    assert first.move("draw", version=2)["version"] == 3
    second.send({"type": "ping", "id": 7})
    assert second.receive() == first.state
    assert second.receive().items() >= {"type": "pong", "id": 7, "version": 3}.items()


@pytest.mark.parametrize(
    ("message", "error"),
    [
        ("{", "malformed"),
        ("[]", "malformed"),
        (b'{"type": "move", "version": 0, "move": "Ks"}', "malformed"),
        ({"type": "score", "score": 815}, "malformed"),
        ({"type": "move", "version": False, "move": "Ks"}, "malformed"),
        ({"type": "move", "version": 0, "move": ["Ks"]}, "malformed"),
        ({"type": "move", "version": 0, "move": "win"}, "unreadable_move"),
        ({"type": "move", "version": 0, "move": "4d+8d"}, "not_thirteen"),
        ({"type": "move", "version": 2**62, "move": "Ks"}, "stale"),
        ({"type": "move", "version": 0, "move": "Ks", "pad": "x" * 2000}, "too_large"),
        ({"type": "move", "version": 0, "move": "Ks", "pad": [[[[[1]]]]]}, "too_large"),
    ],
)
def test_a_bad_message_is_refused_and_changes_nothing(server, visit, message, error):
    game = visit(server).practice()
    before = game.state
    game.send(message)
    refusal = game.receive()
    assert (refusal["type"], refusal["error"], refusal["state"]) == ("refused", error, before)
    assert game.move("Ks")["version"] == 1


def test_a_huge_message_closes_the_socket(server, visit):
    player = visit(server)
    game = player.practice()
    game.send("x" * 2_000_000)
    assert game.close_code() == 4413
    assert player.open_game(game.id).state["version"] == 0


@pytest.mark.parametrize("name", [None, "Intruder"])
def test_someone_elses_game_shows_nothing_and_takes_no_move(server, visit, name):
    game, other = visit(server).practice(), visit(server, name)
    socket = other.connect(f"/ws/games/{game.id}")
    assert socket.close_code() == 4403
    assert [(each["error"], each["state"]) for each in socket.received] == [("forbidden", None)]
    assert other.refusal(f"/api/games/{game.id}/moves", version=0, moves=["Ks"]) == "forbidden"
    assert other.http.get(f"/games/{game.id}").status_code == 403
    assert game.move("Ks")["version"] == 1


@pytest.mark.parametrize("path", ["/ws/games/unknown", "/ws/races/BCDFGH", "/ws/elsewhere"])
def test_an_unknown_address_is_refused_and_closed(server, visit, path):
    socket = visit(server).connect(path)
    assert (socket.close_code(), socket.received[0]["error"]) == (4404, "not_found")


@pytest.mark.parametrize(
    "origin", ["http://other.example", "http://127.0.0.1:1", "https://{host}", "null"]
)
def test_another_origin_cannot_open_a_socket(server, visit, origin):
    player = visit(server)
    with pytest.raises(InvalidStatus, match="403") as caught:
        player.open_game(
            player.practice().id, origin=origin.format(host=f"127.0.0.1:{server.port}")
        )
    assert f"knows the site as {server.url}." in caught.value.response.body.decode()


def test_no_message_or_page_of_a_daily_names_an_unseen_card(each_server, visit):
    player = visit(each_server)
    before_play = player.page("/daily")
    game = player.daily()
    deck = each_server.deck_of(game.id)
    assert not re.search(r'"pyramid"|data-card', before_play)
    seen, checked = set(deck[:28]), 0
    for move in winning_line(deck)[:30]:
        game.send({"type": "ping"})
        game.receive()
        game.move("6d+7c", version=99)
        state = player.get(f"/api/games/{game.id}")
        page = player.page(f"/games/{game.id}").partition('id="setup"')[2]
        assert set(CARD.findall(json.dumps([game.received[checked:], state, page]))) <= seen
        checked = len(game.received)
        seen |= set(game.move(move)["waste"][-1:])
    for path in ("link", "replay"):
        assert player.http.get(f"/api/games/{game.id}/{path}").status_code in (403, 409)


def test_games_that_differ_only_in_their_stock_send_the_same_messages(server, visit):
    player = visit(server)
    games = [player.practice(EASY), player.practice((*EASY[:29], *reversed(EASY[29:])))]
    for game in games:
        for move in ("Ks", "draw", "undo", f"{EASY[29]}+4d", "recycle", "4d+9d"):
            game.move(move)
    assert games[0].received == games[1].received


@pytest.mark.parametrize(
    ("path", "still_play"),
    [("/me/delete", (False, False)), ("/me/others", (True, False)), ("/me/leave", (False, True))],
)
def test_open_sockets_follow_a_deletion_or_a_sign_out(server, visit, path, still_play):
    here = visit(server, "Amira")
    there = visit(server, cookies={"sessionid": here.http.cookies["sessionid"]})
    games = here.practice(), there.practice()
    here.http.get(path)
    here.submit(path)
    for device, game, plays in zip((here, there), games, still_play, strict=True):
        game.send({"type": "move", "version": 0, "move": "Ks"})
        assert (game.close_code(), len(game.received)) == (4012, 1)
        first = device.connect(f"/ws/games/{game.id}").receive()
        assert first.get("error", first.get("version")) == (0 if plays else "forbidden")


def test_a_pause_stops_the_clock_on_the_socket_and_over_http(each_server, visit):
    player = visit(each_server)
    game = player.practice()
    path, before = f"/api/games/{game.id}", game.play(["Ks"])
    assert game.move("pause") == before | {"version": 2, "paused": True}
    stopped_at = player.get(path)["elapsed_ms"]
    running = f"/api/games/{player.practice().id}"
    eventually(lambda: player.get(running)["elapsed_ms"] > 300)
    game.send({"type": "ping"})
    assert game.receive()["elapsed_ms"] == player.get(path)["elapsed_ms"] == stopped_at

    refusal = player.try_post(f"{path}/moves", version=2, moves=["draw"])
    assert (refusal.status_code, refusal.json()["error"]) == (409, "paused")
    resumed = player.post(f"{path}/moves", version=2, moves=["resume"])
    assert resumed == {"state": before | {"version": 3}, "elapsed_ms": stopped_at}
    assert game.move("resume", version=3)["error"] == "not_paused"
    game.play(["pause", "finish"])
    frames = player.get(f"{path}/replay")["frames"]
    assert [frame["label"] for frame in frames[2:]] == ["pause", "resume", "pause", "finish"]
    assert frames[2]["time_ms"] == frames[3]["time_ms"] == stopped_at
    assert frames[4]["time_ms"] == frames[5]["time_ms"] == game.state["time_ms"]


def test_an_embedded_game_can_be_paused_and_a_ranked_daily_cannot(server, visit):
    player, pause = visit(server), {"version": 0, "moves": ["pause"]}
    embedded = player.post("/api/embed/games")
    path, token = f"/api/embed/games/{embedded['id']}/moves", {"X-Game-Token": embedded["token"]}
    assert player.http.post(path, json=pause, headers=token).json()["state"]["paused"] is True
    refusal = player.try_post(f"/api/games/{player.daily().id}/moves", **pause)
    assert (refusal.status_code, refusal.json()["error"]) == (409, "cannot_pause")
