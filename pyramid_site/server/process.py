"""One worker's process: daphne on a socket that is already listening."""

import os
import signal
import socket
import sys
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from pyramid_site.interpreter import (
    collect_less_often,
    keep_large_blocks_off_the_heap,
    tune_interpreter,
)


def run_worker(listener: socket.socket, on_ready: Callable[[], None] = lambda: None) -> None:
    collect_less_often()
    keep_large_blocks_off_the_heap()
    # Importing the application sets Django up, which the others need.
    from pyramid_site.asgi import application, worker
    from pyramid_site.server.on_daphne.server import Server

    @asynccontextmanager
    async def lifespan() -> AsyncIterator[None]:
        tune_interpreter()
        async with worker:
            on_ready()
            yield

    Server(application, listener, lifespan).run()


def _stop_with_supervisor() -> None:
    os.read(sys.stdin.fileno(), 1)  # The pipe closes when the supervisor dies, however it dies.
    os.kill(os.getpid(), signal.SIGTERM)


if __name__ == "__main__":
    threading.Thread(target=_stop_with_supervisor, daemon=True).start()
    run_worker(socket.socket(fileno=int(sys.argv[1])))
