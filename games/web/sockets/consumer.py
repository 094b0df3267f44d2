"""What every socket shares: its guards, its receive loop and how it refuses."""

import asyncio
import logging
from collections.abc import Coroutine
from contextlib import ExitStack, suppress
from typing import Any, ClassVar
from urllib.parse import parse_qs

import orjson
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.http import parse_cookie
from django.utils.translation import override

from games import limits
from games.live.broadcasts import broadcasts
from games.players.cookies import open_session
from games.players.networks import network_of
from games.players.sessions import session_topic, socket_player_id
from games.refusals import Reason, Refused
from games.runtime import metrics
from games.runtime.sharing import Asker
from games.web.languages import language_in
from games.web.sockets.guards import Allowance, counted_socket, origin_refusal
from games.web.sockets.messages import MoveMessage, Pong, Switch, parse_message
from games.web.wording import describe_refusal

logger = logging.getLogger(__name__)

# These refusals end the socket. After the last two a client should connect again.
_CLOSE_CODES = {
    Reason.FORBIDDEN: 4403,
    Reason.NOT_FOUND: 4404,
    Reason.RATE_LIMITED: 4429,
    Reason.UNAVAILABLE: 4503,
}
_BAD_REQUEST = 4400
RECONNECT = 4012
TOO_LARGE = 4413
DENIAL = "websocket.http.response"
"""The ASGI extension by which a handshake is refused with a body."""


class Consumer(AsyncWebsocketConsumer):
    """Replaces Channels' dispatch loop, which costs a task and a trip to the database thread for
    every message, and which would give every socket a subscription of its own in Redis.
    """

    kind: ClassVar[str]
    base_send: Any
    player_id: int | None
    asker: Asker
    exits: ExitStack
    """Unwound however the socket ends."""
    _has_player_changed = False

    async def open(self) -> None:
        """Sends the first message, or refuses."""
        raise NotImplementedError

    async def handle_move(self, message: MoveMessage) -> None:
        raise Refused(Reason.MALFORMED, "Moves go to the game's socket.")

    async def handle_switch(self, message: Switch) -> None:
        raise Refused(Reason.MALFORMED, "Only a game's socket can switch games.")

    async def handle_ping(self) -> dict[str, object]:
        """Gives the fields to send in the pong, besides its id."""
        return {}

    def handle_pong(self, message: Pong) -> None:
        raise Refused(Reason.MALFORMED, "The server has sent no ping on this socket.")

    def describe_refusal(self, refusal: Refused) -> dict[str, object]:
        return {"type": "refused", **describe_refusal(refusal)}

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.scope, self.base_send, self._is_closed = scope, send, False
        await receive()
        headers = dict(scope["headers"])
        with override(language_in(headers)):
            await self._serve(headers, receive)

    async def _serve(self, headers: dict[bytes, bytes], receive: Any) -> None:
        scope = self.scope
        if denial := origin_refusal(headers, scope.get("scheme", "ws")):
            await self._deny(Refused(Reason.FORBIDDEN, denial.phrase))
            return
        await self.accept()
        with ExitStack() as self.exits:
            try:
                self.player_id = await _identify(headers)
                if self.player_id:
                    self._follow_player(session_topic(self.player_id))
                network = network_of((scope.get("client") or [""])[0])
                self.asker = self.player_id or network
                self.exits.enter_context(counted_socket(self.player_id, network))
                self.exits.enter_context(metrics.SOCKETS.labels(self.kind).track_inprogress())
                await self.open()
                # As a task, so that a message does not wake every layer of routing above this one.
                await asyncio.create_task(self._listen(receive))
            except Refused as refusal:
                await self.refuse_and_close(refusal)

    async def close_if_player_changed(self) -> None:
        """After a merge or sign-out the client must reconnect, so that its cookie is checked."""
        if self._has_player_changed:
            await self._close(RECONNECT)

    def route_value(self, name: str) -> str:
        return str(self.scope["url_route"]["kwargs"][name])

    def query_value(self, name: str) -> str:
        return parse_qs(self.scope["query_string"].decode("latin-1")).get(name, [""])[0]

    def run_beside(self, work: Coroutine[Any, Any, None], exits: ExitStack | None = None) -> None:
        """Runs work until `exits` is unwound, or by default until the socket closes."""
        task = asyncio.create_task(work)
        task.add_done_callback(self._close_if_failed)
        (exits or self.exits).callback(task.cancel)

    async def send_json(self, message: object) -> None:
        await self.send_text(orjson.dumps(message).decode())

    async def send_text(self, text: str) -> None:
        if not self._is_closed:
            try:
                await self.base_send({"type": "websocket.send", "text": text})
            except OSError:  # How an ASGI server says that the client has gone.
                self._is_closed = True

    async def refuse_and_close(self, refusal: Refused) -> None:
        # daphne drops a close frame's reason, so the reason goes first as a message.
        await self._refuse(refusal)
        await self._close(_CLOSE_CODES.get(refusal.reason, _BAD_REQUEST))

    def _follow_player(self, topic: str) -> None:
        broadcasts().add_listener(topic, self._note_player_changed)
        self.exits.callback(broadcasts().remove_listener, topic, self._note_player_changed)

    def _note_player_changed(self) -> None:
        self._has_player_changed = True

    async def _deny(self, refusal: Refused) -> None:
        metrics.REFUSALS.labels(refusal.reason).inc()
        if DENIAL not in (self.scope.get("extensions") or ()):
            await self.close()
            return
        body = orjson.dumps(describe_refusal(refusal))
        headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(body))]
        await self.base_send({"type": f"{DENIAL}.start", "status": 403, "headers": headers})
        await self.base_send({"type": f"{DENIAL}.body", "body": body})

    async def _close(self, code: int) -> None:
        if not self._is_closed:
            self._is_closed = True
            with suppress(OSError):
                await self.close(code)

    async def _listen(self, receive: Any) -> None:
        allowance = Allowance(limits.MESSAGES_PER_SECOND, limits.MESSAGE_BURST)
        is_limited = settings.RATE_LIMITS
        while (event := await receive())["type"] == "websocket.receive" and not self._is_closed:
            try:
                if is_limited and not allowance.spend():
                    raise Refused(Reason.RATE_LIMITED, "Messages are coming too fast.")
                if len(event.get("text") or event.get("bytes") or "") > limits.BODY_BYTES:
                    await self._close(TOO_LARGE)  # For other servers: ours refuses it unread.
                    return
                message = parse_message(event.get("text"))
                await self.close_if_player_changed()
                if self._is_closed:
                    return
                if isinstance(message, MoveMessage):
                    await self.handle_move(message)
                elif isinstance(message, Switch):
                    await self.handle_switch(message)
                elif isinstance(message, Pong):
                    self.handle_pong(message)
                else:
                    pong = await self.handle_ping()
                    await self.send_json({"type": "pong", "id": message.id, **pong})
            except Refused as refusal:
                if refusal.reason in _CLOSE_CODES:
                    raise
                await self._refuse(refusal)

    async def _refuse(self, refusal: Refused) -> None:
        metrics.REFUSALS.labels(refusal.reason).inc()
        await self.send_json(self.describe_refusal(refusal))

    def _close_if_failed(self, task: asyncio.Task[None]) -> None:
        error = None if task.cancelled() else task.exception()
        if error is None:
            return
        if not isinstance(error, Refused):
            logger.error("socket failed", exc_info=error)
            error = Refused(Reason.UNAVAILABLE, "Something went wrong on the server.")
        self.run_beside(self.refuse_and_close(error))


async def _identify(headers: dict[bytes, bytes]) -> int | None:
    """A function of its own, so that the session is not held for as long as the socket."""
    _, session = open_session(parse_cookie(headers.get(b"cookie", b"").decode("latin-1")))
    return await socket_player_id(session)


class UnknownPathConsumer(Consumer):
    kind = "unknown"

    async def open(self) -> None:
        raise Refused(Reason.NOT_FOUND, "There is no socket at this address.")
