"""However a client leaves, its socket is freed. Whatever it sends, daphne holds only so much."""

import time
from contextlib import contextmanager, suppress

import psutil
import pytest
from redis import Redis
from websockets.frames import Opcode

from games import limits
from tests.support.processes import eventually
from tests.support.raw_socket import RawSocket, frame, move_frame

LAST_WORDS = {
    "a move": move_frame(0, "draw"),
    "a pong": frame(b"unasked", Opcode.PONG),
    "a close": move_frame(0, "draw") + frame(b"\x03\xe8", Opcode.CLOSE),
}
DROPS = 'pyramid_refusals_total{reason="rate_limited"}'
PING = frame(b"x" * 125, Opcode.PING)


@pytest.fixture
def daphne(shared_server):
    return shared_server("redis")


def new_game_path(player):
    return f"/ws/games/{player.post('/api/games', difficulty='random')['id']}"


def count_descriptors(server):
    """Without its files and its connections to Redis, which any background job may add to."""
    worker = psutil.Process(server.process.pid)
    outgoing = [each for each in worker.net_connections("tcp") if each.laddr.port != server.port]
    its_own = len(worker.open_files()) + len(outgoing)
    return worker.num_fds() - its_own


def descriptors_at_rest(player):
    player.post("/api/games", rules="strict")  # Or the shelf would start that solver meanwhile.
    return count_descriptors(player.server)


def all_are_freed(server, descriptors_before):
    eventually(lambda: server.metric('pyramid_sockets{kind="game"}') == 0)
    return eventually(lambda: count_descriptors(server) <= descriptors_before)


@pytest.mark.parametrize("leave", [RawSocket.reset, RawSocket.close], ids=["reset", "close"])
@pytest.mark.parametrize("last_words", LAST_WORDS)
def test_a_socket_is_freed_when_its_client_leaves_an_answer_unread(
    server, visit, last_words, leave
):
    player = visit(server)
    paths = [new_game_path(player) for _ in range(40)]
    descriptors = descriptors_at_rest(player)
    for path in paths:
        client = RawSocket(player, path).read_until()
        client.send(LAST_WORDS[last_words])
        leave(client)
    assert all_are_freed(server, descriptors)


@contextmanager
def stalled(process, seconds=0):
    process.suspend()
    try:
        yield
        time.sleep(seconds)  # The length of the stall is the fault itself.
    finally:
        process.resume()


def redis_of(server):
    with Redis.from_url(server.environment["REDIS_URL"]) as redis:
        return psutil.Process(redis.info("server")["process_id"])


def test_handshakes_that_a_stalled_worker_answers_late_are_freed(daphne, visit):
    player, worker = visit(daphne), psutil.Process(daphne.process.pid)
    path, descriptors = new_game_path(player), descriptors_at_rest(player)
    clients = [RawSocket(player) for _ in range(400)]
    eventually(lambda: count_descriptors(daphne) > descriptors + 350)
    # A stall while the worker is busy puts the next handshakes, and then the reactor's timers,
    # into one turn of its event loop. The last stall comes in the middle of that turn.
    for group, seconds in ((clients[:40], 0), (clients[40:], 1.2), ([], 6.5)):
        with stalled(worker, seconds):
            for client in group:
                client.shake_hands(path)
        while group and not group[0].has_been_read():
            pass
    for client in clients:
        client.read_until(b"HTTP/1.1 101").close()
    assert all_are_freed(daphne, descriptors)


def test_a_handshake_that_is_refused_leaves_nothing_behind(daphne, visit):
    player = visit(daphne)
    descriptors = descriptors_at_rest(player)
    RawSocket(player).shake_hands("/ws/games/any", key="short").read_until(b"400").close()
    assert all_are_freed(daphne, descriptors)


@pytest.mark.parametrize(
    ("first", "flood"),
    [
        (b"", PING),
        (b"", frame(b"", Opcode.PING)),
        (b"", frame(b"", Opcode.PONG)),
        (frame(b"{", fin=False), frame(b"", Opcode.CONT, fin=False)),
    ],
    ids=["pings", "empty pings", "pongs", "continuations"],
)
def test_frames_that_begin_no_message_are_limited(daphne, visit, first, flood):
    player = visit(daphne)
    client = RawSocket(player, new_game_path(player)).read_until()
    client.send(first + flood * (limits.SPARE_FRAME_BURST - 1) + frame(b"here", Opcode.PING))
    client.read_until(b"here")
    with suppress(ConnectionError):
        client.send(flood * limits.SPARE_FRAME_BURST)
    assert eventually(lambda: daphne.metric('pyramid_sockets{kind="game"}') == 0)
    client.close()


def test_a_client_that_sends_faster_than_it_is_answered_is_dropped(daphne, visit):
    player = visit(daphne)
    client = RawSocket(player, new_game_path(player)).read_until()
    ping, last = frame(b'{"type":"ping","id":1}'), frame(b'{"type":"ping","id":2}')
    before = daphne.metric(DROPS)
    with stalled(redis_of(daphne)):  # A game's ping is not answered without the store.
        client.send(ping * (limits.UNHANDLED_MESSAGES - 1) + last + frame(b"here", Opcode.PING))
        client.read_until(b"here")
    client.read_until(b'"type":"pong","id":2')
    assert daphne.metric(DROPS) == before
    with stalled(redis_of(daphne)):
        client.send(ping * (limits.UNHANDLED_MESSAGES + 1))
        with suppress(ConnectionResetError):
            assert client.connection.recv(65536) == b""
    assert eventually(lambda: daphne.metric(DROPS) == before + 1)
    assert eventually(lambda: daphne.metric('pyramid_sockets{kind="game"}') == 0)
    client.close()


def messages_until_dropped(player, client, most):
    """Each is refused with a whole state, which the client leaves unread."""
    witness, before = player.practice(), player.server.metric(DROPS)
    for sent in range(0, most, 200):
        try:
            client.send(frame(b"{}") * 200)
        except ConnectionError:
            assert player.server.metric(DROPS) == before + 1
            return sent
        witness.play(["draw", "undo"])  # Paces the sender, so that only the answers pile up.
    return None


def test_a_client_that_does_not_read_is_dropped(daphne, visit):
    player = visit(daphne)
    client = RawSocket(player, new_game_path(player)).read_until()
    sent = messages_until_dropped(player, client, 50_000)
    assert sent > limits.UNREAD_BYTES // 600
    client.close()


def test_a_slow_client_has_time_to_read_why_its_socket_is_closed(daphne, visit):
    began = time.monotonic()
    client = RawSocket(visit(daphne), "/ws/nowhere").read_until(b"not_found")
    with suppress(ConnectionResetError):
        while client.connection.recv(65536):
            pass
    client.close()
    assert time.monotonic() - began >= 2
