"""Keeps a number of workers running on one listening socket."""

import logging
import os
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time

from prometheus_client.multiprocess import mark_process_dead

logger = logging.getLogger(__name__)

_CHECK_SECONDS = 0.2
_SHORTEST_LIFE_SECONDS = 1
_STOP_SECONDS = 8


def supervise(listener: socket.socket, count: int) -> None:
    stopping = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stopping.set())

    with tempfile.TemporaryDirectory(prefix="pyramid-metrics-") as metrics_folder:
        workers = {_start(listener, metrics_folder): time.monotonic() for _ in range(count)}
        while not stopping.is_set():
            time.sleep(_CHECK_SECONDS)
            for worker, born in list(workers.items()):
                # The wait keeps a worker that cannot start from being tried in a tight loop.
                if worker.poll() is not None and time.monotonic() > born + _SHORTEST_LIFE_SECONDS:
                    logger.error(
                        "worker died", extra={"worker": worker.pid, "code": worker.returncode}
                    )
                    mark_process_dead(worker.pid, metrics_folder)
                    del workers[worker]
                    workers[_start(listener, metrics_folder)] = time.monotonic()
        listener.close()
        _stop(list(workers))


def _start(listener: socket.socket, metrics_folder: str) -> subprocess.Popen[bytes]:
    # -P keeps the current folder off the path, where a `games` of someone else's could lie.
    worker = subprocess.Popen(  # noqa: S603
        [sys.executable, "-P", "-m", "pyramid_site.server.process", str(listener.fileno())],
        stdin=subprocess.PIPE,
        pass_fds=[listener.fileno()],
        env=os.environ | {"PROMETHEUS_MULTIPROC_DIR": metrics_folder},
        process_group=0,  # Ctrl-C reaches only the supervisor, which then stops each worker.
    )
    logger.info("worker started", extra={"worker": worker.pid})
    return worker


def _stop(workers: list[subprocess.Popen[bytes]]) -> None:
    for worker in workers:
        worker.terminate()
    deadline = time.monotonic() + _STOP_SECONDS
    for worker in workers:
        try:
            worker.wait(max(0, deadline - time.monotonic()))
        except subprocess.TimeoutExpired:
            worker.kill()
            worker.wait()
