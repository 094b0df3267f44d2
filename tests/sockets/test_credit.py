"""The server times a ping with each first turning, for a client that offers to answer."""

from time import sleep

from tests.support.decks import EASY


def credits_of(player, server, socket):
    socket.move("finish")
    player.page(f"/games/{socket.id}/result")
    ((log,),) = server.query("SELECT log FROM games_result WHERE game_id = ?", socket.id)
    return [int([*entry.split(":"), 0][2]) for entry in log.split()]


def with_pongs(player, game_id):
    socket = player.connect(f"/ws/games/{game_id}?pongs=1")
    socket.id = game_id
    socket.receive()
    return socket


def turn(socket):
    """Gives the pong that the ping asks for."""
    ping = socket.move("draw")
    assert (ping["type"], ping["id"]) == ("ping", socket.receive()["version"])
    return ping | {"type": "pong"}


def test_a_stalled_pong_gains_only_the_cap_and_a_late_or_wrong_one_nothing(server, visit):
    player = visit(server)
    socket = with_pongs(player, player.post("/api/daily")["id"])
    stalled = turn(socket)
    sleep(0.7)  # The stall.
    socket.send(stalled)
    overtaken = turn(socket)
    sleep(0.05)
    socket.send(stalled)
    assert socket.move("undo")["type"] == "state"
    socket.send(overtaken)
    assert socket.move("draw")["type"] == "state"  # That card has been seen.
    assert credits_of(player, server, socket) == [0, 400, 0, 0, 0]


def test_no_ping_goes_to_a_client_that_did_not_ask_or_into_practice(server, visit):
    player = visit(server)
    practice = with_pongs(player, player.post("/api/games", deck=" ".join(EASY))["id"])
    for socket in (player.daily(), practice):
        assert socket.move("draw")["type"] == "state"
        socket.send({"type": "pong", "id": 1})
        assert socket.receive()["error"] == "malformed"
