"""The shortcut past autobahn must read and write what a full implementation does."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.frames import Frame, Opcode

from pyramid_site.server.on_daphne.frames import frame_medium_text, read_short_text

MOVE = json.dumps({"type": "move", "version": 0, "move": "Ks"}).encode()


def from_client(payload, opcode=Opcode.TEXT, **flags):
    return Frame(opcode, payload, **flags).serialize(mask=True)


@given(st.text(st.characters(codec="ascii"), min_size=1, max_size=125))
def test_a_short_message_is_read(text):
    assert read_short_text(from_client(text.encode())) == text.encode()


UNUSUAL = {
    "nothing": b"",
    "part of a frame": from_client(MOVE)[:-1],
    "two frames": from_client(MOVE) * 2,
    "a fragment": from_client(MOVE, fin=False),
    "binary": from_client(MOVE, Opcode.BINARY),
    "a ping": from_client(MOVE, Opcode.PING),
    "a longer message": from_client(b"x" * 126),
    "not text": from_client(b"\xff\xfe"),
    "unmasked": Frame(Opcode.TEXT, MOVE).serialize(mask=False),
}


@pytest.mark.parametrize("name", UNUSUAL)
def test_anything_else_is_left_to_autobahn(name):
    assert read_short_text(UNUSUAL[name]) is None


@pytest.mark.parametrize("length", [126, 127, 400, 65535])
def test_a_medium_message_is_framed(length):
    payload = b"x" * length
    assert frame_medium_text(payload) == Frame(Opcode.TEXT, payload).serialize(mask=False)


@pytest.mark.parametrize("length", [0, 125, 65536])
def test_other_lengths_are_left_to_autobahn(length):
    assert frame_medium_text(b"x" * length) is None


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
