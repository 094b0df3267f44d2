"""A websocket, bounded in both directions. daphne would buffer either without end."""

from contextlib import suppress
from typing import Any, ClassVar

from daphne.ws_protocol import WebSocketProtocol

from games import limits
from games.refusals import Reason
from games.runtime.metrics import REFUSALS
from games.web.sockets.consumer import DENIAL, RECONNECT, TOO_LARGE
from games.web.sockets.guards import Allowance


class Socket(WebSocketProtocol):  # type: ignore[misc]
    _open: ClassVar[set["Socket"]] = set()
    _has_application = False
    _denial: dict[str, Any] | None = None
    _unanswered = 0
    """Messages received less messages sent, which stands for how many are waiting."""
    _unread: int | None = 0
    """Bytes given to Twisted since it last had none to send. None if it is known to have none."""

    @classmethod
    def ask_all_to_reconnect(cls) -> None:
        for socket in list(cls._open):
            socket.sendClose(code=RECONNECT)

    def onConnect(self, request: object) -> Any:
        self._has_application = True
        # This Deferred would keep the socket as its result, and so make a reference cycle.
        self.is_closed.addCallback(lambda _: None)
        return super().onConnect(request)

    def onOpen(self) -> None:
        super().onOpen()
        self._open.add(self)
        self._spare_frames = Allowance(limits.SPARE_FRAMES_PER_SECOND, limits.SPARE_FRAME_BURST)
        self.unregisterProducer()  # The HTTP channel that the socket came in by.
        self.registerProducer(self, streaming=False)
        self._unread = 0  # Registering called `resumeProducing`, but the handshake is unsent.

    def onClose(self, wasClean: bool, code: int | None, reason: str | None) -> None:
        self._open.discard(self)
        # daphne fails on a socket that it never knew, or has forgotten since refusing it.
        if self._has_application:
            with suppress(KeyError):
                super().onClose(wasClean, code, reason)

    # A refused handshake. daphne lacks the extension that lets the application say why.

    def handle_reply(self, message: dict[str, Any]) -> None:
        if not message["type"].startswith(DENIAL):
            super().handle_reply(message)
            return
        self._denial = (self._denial or {}) | message
        if "body" in message:
            self.serverReject()

    def sendHttpErrorResponse(self, code: int, reason: str, responseHeaders: Any = None) -> None:
        if self._denial is None:
            super().sendHttpErrorResponse(code, reason, responseHeaders)
            return
        headers = [(name.decode(), value.decode()) for name, value in self._denial["headers"]]
        super().sendHttpErrorResponse(self._denial["status"], reason, headers)
        self.sendData(self._denial["body"])

    # What comes in. autobahn's own limit on size would drop the socket with no close code.

    def onMessageBegin(self, isBinary: bool) -> None:
        self._is_binary, self._payload, self._size = isBinary, bytearray(), 0
        self._is_first_frame = True

    def onMessageFrameBegin(self, length: int) -> None:
        if not self._is_first_frame:
            self._count_spare_frame()
        self._is_first_frame = False
        self._size += length
        if self._size > limits.BODY_BYTES and self.state == self.STATE_OPEN:
            REFUSALS.labels(Reason.TOO_LARGE).inc()
            self.sendClose(code=TOO_LARGE)

    def onMessageFrameData(self, payload: bytes) -> None:
        if self.state == self.STATE_OPEN:
            self._payload += payload

    def onMessageFrameEnd(self) -> None:
        pass

    def onMessageEnd(self) -> None:
        self._unanswered += 1
        if self._unanswered > limits.UNHANDLED_MESSAGES:
            self._drop()
        elif self.state == self.STATE_OPEN:
            self.onMessage(bytes(self._payload), self._is_binary)
        self._payload.clear()

    def onPing(self, payload: bytes) -> None:
        self._count_spare_frame()
        super().onPing(payload)

    def onPong(self, payload: bytes) -> None:
        self._count_spare_frame()

    # What goes out. Twisted would buffer each message until the next turn of the event loop, at the
    # cost of two more system calls. So it gets only what the socket does not take at once.

    def sendMessage(self, payload: bytes, isBinary: bool = False) -> None:
        self._unanswered = max(0, self._unanswered - 1)
        if self.state == self.STATE_OPEN:
            super().sendMessage(payload, isBinary)

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        if self._unread is None:
            with suppress(OSError):  # It is full or broken, and Twisted deals with both.
                data = data[self.transport.getHandle().send(data) :]
        if data:
            self._unread = (self._unread or 0) + len(data)
            self.transport.write(data)
            if self._unread > limits.UNREAD_BYTES:
                self._drop()

    def resumeProducing(self) -> None:
        """Twisted has sent all that it had."""
        self._unread = None
        if self.transport.disconnecting:  # It does not close while it has a producer to resume.
            self.unregisterProducer()
            self.stopProducing()

    def stopProducing(self) -> None:
        self._unread = 0

    def _count_spare_frame(self) -> None:
        if not self._spare_frames.spend():
            self._drop()

    def _drop(self) -> None:
        if self.state != self.STATE_CLOSED:
            REFUSALS.labels(Reason.RATE_LIMITED).inc()
            self.dropConnection(abort=True)
