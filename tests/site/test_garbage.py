"""Full collections are rare, so what comes and goes must be freed without them."""

import gc
import json
import sys
import weakref

from django.core.handlers.asgi import ASGIHandler

from tests.support.processes import eventually
from tests.support.server import Server

_COLLECTING_OFTEN = """
from pyramid_site import cli, interpreter
interpreter._FULL_SECONDS = 0.5
if __name__ == "__main__":
    cli.main()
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
