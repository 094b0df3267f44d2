"""An HTTP connection that waits for its client to read. daphne would buffer answers without end."""

# mypy: allow-untyped-calls

import asyncio
from collections.abc import Callable
from typing import Any

from twisted.internet.protocol import connectionDone
from twisted.python.failure import Failure
from twisted.web.http import HTTPChannel

from games import limits

_BUFFER_BYTES = 4096
"""Each read allocates a whole buffer and then shrinks it. At Twisted's 64 KB, that leaves holes in
the heap that are just too small for the next read, so a busy worker's memory keeps growing."""


class Connection(HTTPChannel):
    """The client is *behind* from when Twisted's buffer fills until it is empty again.

    Twisted reports those two moments by `pauseProducing` and `resumeProducing`.
    """

    transport: Any

    def __init__(self) -> None:
        super().__init__()
        self._unread = 0
        """Bytes written while the client has been behind."""
        self._caught_up = asyncio.Event()
        self._on_read: Callable[[], object] | None = None
        self._deadline: asyncio.TimerHandle | None = None
        """Set while the client is behind."""

    def connectionMade(self) -> None:
        self.transport.bufferSize = _BUFFER_BYTES  # A websocket takes the transport over.
        super().connectionMade()

    def when_read(self, act: Callable[[], object]) -> None:
        """Calls `act` now, or once the client has caught up."""
        if self._deadline:
            self._on_read = act
        else:
            act()

    async def wait_for_reader(self) -> None:
        """Waits while too much is unread. If the client goes it returns, so the answer can end."""
        if self._unread >= limits.UNREAD_ANSWER_BYTES:
            self._caught_up.clear()
            await self._caught_up.wait()

    def write(self, data: bytes) -> None:
        super().write(data)
        self._count_unread(len(data))

    def writeSequence(self, iovec: list[bytes]) -> None:
        super().writeSequence(iovec)
        self._count_unread(sum(map(len, iovec)))

    def pauseProducing(self) -> None:
        super().pauseProducing()
        self._set_deadline()

    def resumeProducing(self) -> None:
        super().resumeProducing()
        self._stop_waiting()
        act, self._on_read = self._on_read, None
        if act:
            act()

    def loseConnection(self) -> None:
        """Sets a deadline too, because Twisted would wait for ever to send what is left."""
        self._set_deadline()
        super().loseConnection()

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self._on_read = None
        self._stop_waiting()
        super().connectionLost(reason)

    def _count_unread(self, size: int) -> None:
        if self._deadline:
            self._unread += size

    def _set_deadline(self) -> None:
        self._deadline = self._deadline or asyncio.get_running_loop().call_later(
            limits.UNREAD_ANSWER_SECONDS, self.transport.abortConnection
        )

    def _stop_waiting(self) -> None:
        if self._deadline:
            self._deadline.cancel()
        self._deadline, self._unread = None, 0
        self._caught_up.set()
