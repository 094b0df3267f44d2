"""An HTTP request, refused as soon as its body is too large. daphne would store all of it first."""

import asyncio
from typing import Any

import orjson
from daphne.http_protocol import HTTPFactory, WebRequest
from django.utils.translation import override

from games import limits
from games.refusals import Reason
from games.runtime.metrics import REFUSALS
from games.web.languages import language_in
from games.web.wording import describe_refusal
from pyramid_site.edge import BODY_TOO_LARGE
from pyramid_site.server.on_daphne.connection import Connection

_IDLE_SECONDS = 75
_LINGER_SECONDS = 3
# The site has no use for these, and daphne fails on any that is not ASCII.
_IGNORED_HEADERS = b"daphne-root-path", b"sec-websocket-protocol"


class Request(WebRequest):  # type: ignore[misc]
    _received = 0
    _is_refused = False

    def __init__(self, channel: Connection, queued: object) -> None:
        # Django reads the forms. Twisted would too, on the event loop, and fail on some.
        super().__init__(channel, queued, parsePOSTFormSubmission=False)
        self.connection = channel  # Twisted clears `channel` when the client goes.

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
        for name in _IGNORED_HEADERS:
            self.requestHeaders.removeHeader(name)
        if self._is_refused:
            self.loseConnection()
        else:
            self.connection.when_read(self._process)

    def handle_exception(self, exception: BaseException) -> None:
        """Django answers for its own errors, so this one came mid-response: too late for a 500."""
        self.loseConnection()

    def _process(self) -> None:
        super().process()
        if self.transport is None:  # A websocket has it now, so this request will never finish.
            del self.channel, self.connection  # Breaks a reference cycle.

    def _refuse(self) -> None:
        if self._is_refused:
            return
        self._is_refused = True
        REFUSALS.labels(Reason.TOO_LARGE).inc()
        headers = {
            name.lower(): values[0] for name, values in self.requestHeaders.getAllRawHeaders()
        }
        with override(language_in(headers)):
            body = orjson.dumps(describe_refusal(BODY_TOO_LARGE))
        self.transport.write(
            b"HTTP/1.1 413 Content Too Large\r\nContent-Type: application/json\r\n"
            b"Connection: close\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body)
        )
        # Closing while the client still sends would reset the connection before it reads this.
        asyncio.get_running_loop().call_later(_LINGER_SECONDS, self.transport.abortConnection)


class RequestFactory(HTTPFactory):  # type: ignore[misc]
    protocol = Connection

    def buildProtocol(self, address: object) -> Any:
        channel = super().buildProtocol(address)
        channel.requestFactory = Request
        channel.timeOut = _IDLE_SECONDS
        return channel
