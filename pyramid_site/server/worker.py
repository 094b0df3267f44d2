"""One worker: daphne on a socket that is already listening."""

import asyncio
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable

from pyramid_site.server.preparation import set_up_django


def run_worker(listener: socket.socket, on_ready: Callable[[], None] = lambda: None) -> None:
    # These read the settings, so they can be imported only once Django is set up.
    from games.jobs.agendas import background_tasks
    from games.runtime.solvers import stop_solvers
    from pyramid_site.asgi import application
    from pyramid_site.interpreter import tune_interpreter
    from pyramid_site.server.on_daphne.server import Server

    def start() -> None:
        tune_interpreter()
        background_tasks()
        on_ready()

    loop = asyncio.get_event_loop()
    loop.call_soon(start)
    Server(application, listener).run()

    leftovers = asyncio.all_tasks(loop)
    for task in leftovers:
        task.cancel()
    if leftovers:
        loop.run_until_complete(asyncio.wait(leftovers, timeout=2))
    stop_solvers()


def _stop_with_supervisor() -> None:
    os.read(sys.stdin.fileno(), 1)  # The pipe closes when the supervisor dies, however it dies.
    os.kill(os.getpid(), signal.SIGTERM)


if __name__ == "__main__":
    threading.Thread(target=_stop_with_supervisor, daemon=True).start()
    set_up_django()
    run_worker(socket.socket(fileno=int(sys.argv[1])))
