"""One socket plays a player's games in turn."""

import pytest

from tests.support.decks import EASY, EASY_LINE
from tests.support.processes import eventually
from tests.support.racing import running


def new_game(player):
    return player.post("/api/games", deck=" ".join(EASY))["id"]


def switch(socket, game_id):
    socket.send({"type": "switch", "game": game_id})
    socket.until(lambda message: message == {"type": "switched", "game": game_id})
    return socket.receive()


def test_the_next_game_is_played_on_the_same_socket(each_server, visit):
    player = visit(each_server)
    socket, second = player.practice(), new_game(player)
    assert socket.play(EASY_LINE)["status"] == "won"
    assert switch(socket, second).items() >= {"type": "state", "version": 0}.items()
    socket.move("Ks")
    assert player.get(f"/api/games/{second}")["state"] == socket.state
    assert switch(socket, socket.id)["status"] == "won"


def test_moves_on_either_side_of_a_switch_go_to_their_own_games(server, visit):
    player = visit(server)
    socket, second = player.practice(), new_game(player)
    socket.send({"type": "move", "version": 0, "move": "Ks"})
    socket.send({"type": "switch", "game": second})
    socket.send({"type": "move", "version": 0, "move": "draw"})
    answers = [socket.receive() for _ in range(4)]
    assert [each.get("stock", each["type"]) for each in answers] == [24, "switched", 24, 23]
    assert player.get(f"/api/games/{socket.id}")["state"] == answers[0]


def test_a_switch_to_someone_elses_game_shows_nothing_of_it(server, visit):
    socket, theirs = visit(server).practice(), visit(server).post("/api/games")["id"]
    own = socket.state
    socket.send({"type": "switch", "game": theirs})
    assert socket.close_code() == 4403
    assert [(each["error"], each["state"]) for each in socket.received[1:]] == [("forbidden", own)]


@pytest.mark.parametrize(
    ("game", "error"), [("unknown", "not_found"), ("\0é", "not_found"), (7, "malformed")]
)
def test_a_switch_to_no_game_is_refused(server, visit, game, error):
    socket = visit(server).practice()
    socket.send({"type": "switch", "game": game})
    assert socket.receive()["error"] == error


def test_a_board_does_not_switch(server, visit):
    player = visit(server)
    socket = player.connect("/ws/leaderboard/daily")
    socket.send({"type": "switch", "game": new_game(player)})
    assert socket.until(lambda message: message["type"] != "board")["error"] == "malformed"


def test_a_racer_who_switches_away_is_no_longer_present(server, visit):
    host, guest = visit(server, "Host"), visit(server, "Guest")
    code = host.post("/api/races")["code"]
    path = f"/api/races/{code}"
    socket = guest.open_game(guest.post(f"{path}/join")["game"])
    for player in (host, guest):
        player.post(f"{path}/ready")

    def is_connected():
        return {each["name"]: each["connected"] for each in host.get(path)["entrants"]}["Guest"]

    running(host, code)
    eventually(is_connected)
    switch(socket, new_game(guest))
    eventually(lambda: not is_connected())
    assert socket.move("Ks")["version"] == 1
