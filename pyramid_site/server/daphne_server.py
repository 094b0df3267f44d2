"""daphne, with the limits and the orderly shutdown that it lacks.

Only this module reaches into daphne and Twisted, and it is why their versions are bounded.
"""

import asyncio
import socket
import sys
from typing import Any

from daphne.http_protocol import WebRequest
from daphne.server import Server as Daphne
from daphne.ws_protocol import WebSocketProtocol
from twisted.internet import defer
from twisted.internet import reactor as installed_reactor

from games import limits
from games.engine.refusals import Reason
from games.metrics import REFUSALS
from pyramid_site.edge import BODY_TOO_LARGE, Application

reactor: Any = installed_reactor

_TOO_LARGE = 4413
_RESTARTING = 4012
_IDLE_HTTP_SECONDS = 75
_DRAIN_SECONDS = 3
# RFC 6455: a whole text message whose length follows in two bytes. Every snapshot is that long.
_TEXT_FRAME = b"\x81\x7e"
_TWO_BYTE_LENGTHS = range(126, 65536)


class _Request(WebRequest):  # type: ignore[misc]
    """Refuses a large body as it arrives. daphne would store all of it first."""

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
        else:
            super().process()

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
        reactor.callLater(_DRAIN_SECONDS, transport.abortConnection)


class _Socket(WebSocketProtocol):  # type: ignore[misc]
    """Bounds both directions. daphne would buffer either without end."""

    failedByMe: bool

    def onMessageFrameBegin(self, length: int) -> None:
        if self.message_data_total_length + length > limits.BODY_BYTES and not self.failedByMe:
            REFUSALS.labels(Reason.TOO_LARGE).inc()
            self.failedByMe = True  # autobahn then drops the rest of the message as it comes.
            self.sendClose(code=_TOO_LARGE)
        super().onMessageFrameBegin(length)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        if self.application_queue.qsize() > limits.UNHANDLED_MESSAGES:
            self._drop()
        else:
            super().onMessage(payload, isBinary)

    def serverSend(self, content: str, binary: bool = False) -> None:
        if self.state != self.STATE_OPEN:
            return
        transport = self.transport
        unread = len(transport.dataBuffer) - transport.offset + transport._tempDataLen
        payload = content.encode()
        if unread > limits.UNREAD_BYTES:
            self._drop()
        elif unread or len(payload) not in _TWO_BYTE_LENGTHS:
            self.sendMessage(payload)
        else:
            self._send_now(_TEXT_FRAME + len(payload).to_bytes(2) + payload)

    def _send_now(self, frame: bytes) -> None:
        """Twisted would first ask the event loop whether it may write: two more system calls."""
        try:
            sent = self.transport.socket.send(frame)
        except OSError:
            sent = 0  # Twisted meets the same error, and knows what to do about it.
        if sent < len(frame):
            self.transport.write(frame[sent:])

    def _drop(self) -> None:
        if self.state != self.STATE_CLOSED:
            REFUSALS.labels(Reason.RATE_LIMITED).inc()
            self.dropConnection(abort=True)


class Server(Daphne):  # type: ignore[misc]
    def __init__(self, application: Application, listener: socket.socket) -> None:
        # Verbosity 2 is the least that shows Twisted's errors.
        super().__init__(application, ["unused"], ready_callable=self._listen, verbosity=2)
        self.endpoints: list[str] = []
        self._listener = listener

    def kill_all_applications(self) -> Any:
        return defer.Deferred.fromFuture(asyncio.ensure_future(self._drain()))

    def _listen(self) -> None:
        sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__  # Twisted has taken them over.
        self.ws_factory.protocol = _Socket
        self.http_factory.timeOut = _IDLE_HTTP_SECONDS
        build_channel = self.http_factory.buildProtocol

        def build_limited_channel(address: object) -> Any:
            channel = build_channel(address)
            channel.requestFactory = _Request
            return channel

        self.http_factory.buildProtocol = build_limited_channel
        listener = self._listener
        listener.setblocking(False)
        self._port = reactor.adoptStreamPort(listener.fileno(), listener.family, self.http_factory)
        listener.close()  # Twisted has its own copy.

    async def _drain(self) -> None:
        """Stops listening, tells browsers to connect again, and lets requests in hand finish."""
        self._port.stopListening()
        for protocol in self.connections:
            if isinstance(protocol, _Socket) and protocol.state == protocol.STATE_OPEN:
                protocol.sendClose(code=_RESTARTING)
        running = (details.get("application_instance") for details in self.connections.values())
        if tasks := [task for task in running if task]:
            await asyncio.wait(tasks, timeout=_DRAIN_SECONDS)
