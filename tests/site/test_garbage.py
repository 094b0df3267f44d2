"""Full collections are rare, so what comes and goes must be freed without them."""

import gc
import json
import platform
import subprocess
import sys
import weakref

import pytest
from django.core.handlers.asgi import ASGIHandler

from tests.support.processes import eventually
from tests.support.server import Server

_COLLECTING_OFTEN = """
from pyramid_site import cli, interpreter
interpreter._FULL_SECONDS = 0.5
if __name__ == "__main__":
    cli.main()
"""
_READING_AFTER_A_LARGE_BLOCK = """
import atexit, ctypes
@atexit.register
def say_where_reads_go():
    bytearray(4 << 20)  # Freeing this raises glibc's idea of large.
    libc, reads = ctypes.CDLL(None), [bytearray(256 << 10) for _ in range(100)]
    libc.sbrk.restype = ctypes.c_size_t
    start = ctypes.addressof(ctypes.c_char.from_buffer(reads[-1]))
    print("reads are", "on the heap" if start < libc.sbrk(0) else "mapped")
"""
SOCKETS = 100


def freed_by_each(server):
    lines = (line for line in server.log.splitlines() if "full collection" in line)
    return [json.loads(line)["freed"] for line in lines]


def test_a_closed_socket_leaves_nothing_for_a_full_collection(site_folder, visit):
    def let_it_collect(times):
        wanted = len(freed_by_each(server)) + times
        eventually(lambda: len(freed_by_each(server)) >= wanted)
        return wanted

    with Server(site_folder, program=(sys.executable, "-c", _COLLECTING_OFTEN)) as server:
        player = visit(server)
        game_id = player.practice().id
        sockets = [player.open_game(game_id) for _ in range(SOCKETS)]
        before = let_it_collect(1)
        for socket in sockets:
            socket.connection.close()
        let_it_collect(4)  # daphne forgets a connection within a second.
        assert sum(freed_by_each(server)[before:]) < 2 * SOCKETS


async def test_a_players_request_is_freed_as_soon_as_it_is_answered(async_rf, worker):
    handler, request = ASGIHandler(), async_rf.get("/api/me")
    gc.disable()
    try:
        assert (await handler.get_response_async(request)).status_code == 200
        answered, request = weakref.ref(request), None
        assert answered() is None
    finally:
        gc.enable()


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="Only glibc is tuned.")
def test_a_workers_buffers_for_reads_from_redis_stay_off_the_heap(site_folder):
    python = sys.executable, "-c", _READING_AFTER_A_LARGE_BLOCK
    assert "reads are on the heap" in subprocess.check_output(python, text=True)
    serving = _READING_AFTER_A_LARGE_BLOCK + "from pyramid_site import cli; cli.main()"
    with Server(site_folder, program=(sys.executable, "-c", serving)) as server:
        pass
    assert "reads are mapped" in server.log
