"""Messages that come in several frames."""

import json

from websockets.frames import Frame, Opcode

MOVE = json.dumps({"type": "move", "version": 0, "move": "Ks"}).encode()


def from_client(payload, opcode=Opcode.TEXT, **flags):
    return Frame(opcode, payload, **flags).serialize(mask=True)


def test_a_move_in_fragments_is_played(server, visit):
    game = visit(server).practice()
    game.connection.send([MOVE[:9].decode(), MOVE[9:].decode()])
    assert game.receive()["version"] == 1


def test_a_whole_message_between_fragments_is_an_error_and_no_move(server, visit):
    player = visit(server)
    game = player.practice()
    game.connection.socket.sendall(from_client(b"{", fin=False))
    assert game.connection.ping().wait(30)  # The server has read that much.
    game.connection.socket.sendall(from_client(MOVE))
    game.close_code()
    assert [state["version"] for state in game.received] == [0]
    assert player.open_game(game.id).state["version"] == 0
