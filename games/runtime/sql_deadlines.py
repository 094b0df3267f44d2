"""Ends a wait for PostgreSQL that has gone on too long.

Its own `statement_timeout` is no help when the server is what has stopped, and libpq has no timeout
for a query. So a thread shuts the connection's socket, which wakes the waiter with an error.
"""

import os
import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from math import inf

QUERY_SECONDS = 10
_TICK_SECONDS = 0.25

query_seconds: ContextVar[float] = ContextVar("query_seconds", default=QUERY_SECONDS)


@contextmanager
def deadline(seconds: float) -> Iterator[None]:
    """Sets how long each query in the block may take."""
    token = query_seconds.set(seconds)
    try:
        yield
    finally:
        query_seconds.reset(token)


@contextmanager
def long_job() -> Iterator[None]:
    """Lifts the deadline, for work that grows with the site, such as a migration or retention."""
    with deadline(inf):
        yield


class Wait:
    """One wait for an answer on a socket. `cancel` asks the server to stop working on it."""

    def __init__(self, descriptor: int, cancel: Callable[[], None]) -> None:
        self.was_cut = False
        self.seconds_left = query_seconds.get()
        # Keep a copy: libpq may close its descriptor, and a player's socket could reuse the number.
        self._descriptor = os.dup(descriptor)
        self._cancel = cancel
        self._lock = threading.Lock()

    def __enter__(self) -> None:
        _watch.add(self)

    def __exit__(self, *_: object) -> None:
        with self._lock:
            _watch.waits.remove(self)
            os.close(self._descriptor)

    def cut(self, *, tell_server: bool) -> None:
        with self._lock:
            if self.was_cut or self not in _watch.waits:
                return
            self.was_cut = True
            if tell_server:
                self._cancel()
            with suppress(OSError), socket.socket(fileno=os.dup(self._descriptor)) as line:
                line.shutdown(socket.SHUT_RDWR)


class _Watch:
    """The thread that cuts overdue waits. It is no part of the worker, as commands query too."""

    def __init__(self) -> None:
        self.waits: set[Wait] = set()
        self._start_once = threading.Lock()  # Taken by whoever starts the thread, and kept.

    def add(self, wait: Wait) -> None:
        self.waits.add(wait)
        if self._start_once.acquire(blocking=False):
            threading.Thread(target=self._run, name="sql-deadlines", daemon=True).start()

    def _run(self) -> None:
        # Counting ticks, and not reading a clock, keeps our own stall from being blamed on SQL.
        while True:
            time.sleep(_TICK_SECONDS)
            for wait in self.waits.copy():
                wait.seconds_left -= _TICK_SECONDS
                if -_TICK_SECONDS <= wait.seconds_left < 0:
                    threading.Thread(
                        target=wait.cut, kwargs={"tell_server": True}, daemon=True
                    ).start()


_watch = _Watch()


def cut_all_waits() -> None:
    """Ends every wait for PostgreSQL now, even a long job's. It does not block."""
    for wait in _watch.waits.copy():
        if not wait.was_cut:
            wait.cut(tell_server=False)
