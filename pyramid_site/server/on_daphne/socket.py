"""A websocket, bounded in both directions. daphne would buffer either without end."""

import asyncio
from typing import Any

from autobahn.websocket import protocol as autobahn_protocol
from daphne.ws_protocol import WebSocketProtocol

from games import limits
from games.refusals import Reason
from games.runtime.metrics import REFUSALS
from pyramid_site.server.on_daphne.frames import frame_medium_text, read_short_text

_TOO_LARGE = 4413

# autobahn lays out all its options for each new socket, for a debug line that is never written.
vars(autobahn_protocol)["pformat"] = lambda _: ""


class Socket(WebSocketProtocol):  # type: ignore[misc]
    failedByMe: bool
    # daphne's own mean the same but are written in Python, and it looks us up for every send.
    __hash__, __eq__ = object.__hash__, object.__eq__

    def onOpen(self) -> None:
        # The same reader as Twisted's own, without the logging context that it sets up each time.
        transport, reactor = self.transport, self.transport.reactor
        if transport in reactor._readers:
            loop = asyncio.get_running_loop()
            loop.add_reader(transport.fileno(), reactor._readOrWrite, transport, True)

    def connectionLost(self, reason: Any) -> None:
        super().connectionLost(reason)
        self.is_closed = None  # It refers back to us, so only a full collection would free either.

    def dataReceived(self, data: bytes) -> None:
        payload = read_short_text(data) if self._is_at_rest() else None
        if payload is None:
            super().dataReceived(data)
        else:
            self.onMessage(payload, False)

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
        elif not unread and (frame := frame_medium_text(payload)):
            self._send_now(frame)
        else:
            self.sendMessage(payload)

    def _is_at_rest(self) -> bool:
        """Whether autobahn is open, between messages, and waiting for no sign of life."""
        return self.state == self.STATE_OPEN and not (
            self.data or self.current_frame or self.inside_message or self.autoPingTimeoutCall
        )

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
