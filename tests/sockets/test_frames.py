"""Messages that come in several frames."""

import json

from tests.support.raw_socket import frame, move_frame


def test_a_move_in_fragments_is_played(server, visit):
    game, move = visit(server).practice(), json.dumps({"type": "move", "version": 0, "move": "Ks"})
    game.connection.send([move[:9], move[9:]])
    assert game.receive()["version"] == 1


def test_a_whole_message_between_fragments_is_an_error_and_no_move(server, visit):
    player = visit(server)
    game = player.practice()
    game.connection.socket.sendall(frame(b"{", fin=False))
    assert game.connection.ping().wait(30)  # The server has read that much.
    game.connection.socket.sendall(move_frame(0, "Ks"))
    game.close_code()
    assert [state["version"] for state in game.received] == [0]
    assert player.open_game(game.id).state["version"] == 0
