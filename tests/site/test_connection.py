"""What a client that does not read can make daphne hold."""

import asyncio
import json
import socket
from http.client import HTTPResponse
from io import BytesIO
from unittest.mock import Mock

import pytest
from twisted.internet import tcp
from twisted.internet.testing import MemoryReactor, StringTransport

from games import limits
from pyramid_site.server.on_daphne.connection import Connection
from pyramid_site.server.on_daphne.server import _PatientDaphne
from tests.support.raw_socket import RawSocket


@pytest.fixture
def connection():
    connection = Connection()
    connection.makeConnection(StringTransport())
    return connection


async def is_waiting(task):
    for _ in range(3):
        await asyncio.sleep(0)
    return not task.done()


async def test_an_answer_waits_for_a_reader_who_is_far_behind_and_not_for_one_who_has_gone(
    connection,
):
    connection.pauseProducing()
    connection.write(bytes(limits.UNREAD_ANSWER_BYTES - 1))
    await connection.wait_for_reader()
    connection.writeSequence([b"x"])
    daphne, part = _PatientDaphne(None, endpoints=["none"]), {"more_body": True}
    daphne.connections = {}
    waiting = asyncio.create_task(daphne.handle_reply(Mock(connection=connection), part))
    assert await is_waiting(waiting)
    connection.resumeProducing()
    await waiting

    connection.pauseProducing()
    connection.write(bytes(limits.UNREAD_ANSWER_BYTES))
    waiting = asyncio.create_task(connection.wait_for_reader())
    assert await is_waiting(waiting)
    connection.connectionLost()
    await waiting
    await connection.wait_for_reader()


def test_a_connection_reads_in_pieces_too_small_to_leave_large_holes_in_the_heap():
    ours, theirs = socket.socketpair()
    with ours, theirs:
        connection, reads = Connection(), []
        connection.dataReceived = reads.append
        transport = tcp.Connection(ours, connection, MemoryReactor())
        connection.makeConnection(transport)
        theirs.sendall(bytes(10_000))
        transport.doRead()
    assert [len(read) for read in reads] == [4096]


async def test_a_request_is_not_begun_until_the_answer_before_it_has_been_read(connection):
    begun = []
    connection.pauseProducing()
    connection.when_read(lambda: begun.append("next"))
    assert begun == []
    for _ in range(2):
        connection.resumeProducing()
    assert begun == ["next"]


@pytest.mark.parametrize("stall", ["pauseProducing", "loseConnection"])
async def test_a_client_that_never_reads_is_dropped(connection, monkeypatch, stall):
    monkeypatch.setattr(limits, "UNREAD_ANSWER_SECONDS", 0)
    getattr(connection, stall)()
    await asyncio.sleep(0.01)
    assert connection.transport.disconnected


def test_long_answers_arrive_whole_and_in_order_on_one_connection(server, visit):
    player = visit(server)
    path = f"/api/games/{player.practice().id}"
    for version in range(0, 1500, 100):
        player.post(f"{path}/moves", version=version, moves=["draw", "undo"] * 50)
    player.post(f"{path}/moves", version=1500, moves=["finish"])
    request = f"GET {path}/replay HTTP/1.1\r\nHost: {player.origin[7:]}\r\n\r\n".encode()

    leaver, reader = RawSocket(player), RawSocket(player)
    leaver.send(request)
    leaver.read_until(b'"frames"').reset()
    reader.send(request * 2 + request.replace(b"/replay", b"/nothing"))
    reader.read_until(b"not_found").close()
    _, *answers = reader.received.split(b"HTTP/1.1 ")
    assert [answer[:3] for answer in answers] == [b"200", b"200", b"404"]
    for answer in answers[:2]:
        response = HTTPResponse(Mock(makefile=lambda _, sent=answer: BytesIO(b"HTTP/1.1 " + sent)))
        response.begin()
        assert len(json.load(response)["frames"]) == 1502
