"""An HTTP request, refused as soon as its body is too large. daphne would store all of it first."""

import asyncio

from daphne.http_protocol import WebRequest

from games import limits
from games.refusals import Reason
from games.runtime.metrics import REFUSALS
from pyramid_site.edge import BODY_TOO_LARGE

_LINGER_SECONDS = 3


class Request(WebRequest):  # type: ignore[misc]
    _received = 0
    _is_refused = False

    def gotLength(self, length: int | None) -> None:
        super().gotLength(0)
        if (length or 0) > limits.BODY_BYTES:
            self._refuse()

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        if self._received > limits.BODY_BYTES:
            self._refuse()
        if not self._is_refused:
            super().handleContentChunk(data)

    def process(self) -> None:
        if self._is_refused:
            self.channel.transport.loseConnection()
            return
        super().process()
        if self.transport is None:  # A websocket has taken it, and would keep this request alive.
            self.channel.requests.clear()

    def handle_exception(self, exception: BaseException) -> None:
        if self._response_started:  # Too late for a 500, which daphne would try all the same.
            self.channel.transport.abortConnection()
        else:
            super().handle_exception(exception)

    def _refuse(self) -> None:
        if self._is_refused:
            return
        self._is_refused = True
        REFUSALS.labels(Reason.TOO_LARGE).inc()
        transport = self.channel.transport
        transport.write(
            b"HTTP/1.1 413 Content Too Large\r\nContent-Type: application/json\r\n"
            b"Connection: close\r\nContent-Length: %d\r\n\r\n%s"
            % (len(BODY_TOO_LARGE), BODY_TOO_LARGE)
        )
        # Closing while the client still sends would reset the connection before it reads this.
        asyncio.get_running_loop().call_later(_LINGER_SECONDS, transport.abortConnection)
