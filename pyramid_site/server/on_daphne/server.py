"""Runs daphne on a socket that is already listening, and stops it in order on a signal."""

import asyncio
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from typing import Any

from daphne.server import Server as Daphne
from twisted.internet import reactor as installed_reactor

from games.refusals import Reason, Refused
from games.web.sockets.consumer import DENIAL
from pyramid_site.edge import Application, Event, Receive, Send, refuse_and_close
from pyramid_site.server.on_daphne.request import RequestFactory
from pyramid_site.server.on_daphne.socket import Socket

reactor: Any = installed_reactor

_EXTENSIONS: Event = {DENIAL: {}}
_DRAIN_SECONDS = 3
_CANCEL_SECONDS = 2
_GOODBYE_SECONDS = 3
"""How long a closing socket has before it is reset, which can lose its last message. autobahn
rounds this down by up to a second, so its default of one second can be no time at all."""


class _PatientDaphne(Daphne):  # type: ignore[misc]
    async def handle_reply(self, protocol: Any, message: Event) -> None:
        """Keeps the application waiting while the client is far behind with a long answer."""
        await super().handle_reply(protocol, message)
        if message.get("more_body"):
            await protocol.connection.wait_for_reader()


class Server:
    def __init__(
        self,
        application: Application,
        listener: socket.socket,
        lifespan: Callable[[], AbstractAsyncContextManager[object]],
    ) -> None:
        self._application, self._listener, self._lifespan = application, listener, lifespan
        self._in_hand: set[asyncio.Task[Any]] = set()
        self._stopping = asyncio.Event()
        self._daphne = _PatientDaphne(
            self._call,
            endpoints=["none"],
            signal_handlers=False,
            # With this timer, a worker that falls behind accepts sockets that autobahn has already
            # dropped, and never hears of their end. daphne's connect timeout still applies.
            websocket_handshake_timeout=0,
            verbosity=2,  # The least that shows Twisted's errors.
            ready_callable=self._begin,
        )
        # daphne insists on an endpoint, but its own for an open socket cannot do IPv6.
        self._daphne.endpoints.clear()

    def run(self) -> None:
        self._daphne.run()
        self._serving.result()

    def _begin(self) -> None:
        sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__  # Twisted has taken them over.
        self._daphne.ws_factory.protocol = Socket
        # This call resets `allowNullOrigin`. Keep it on, so that the consumers can say why they
        # refuse such an origin.
        self._daphne.ws_factory.setProtocolOptions(
            closeHandshakeTimeout=_GOODBYE_SECONDS, allowNullOrigin=True
        )
        self._serving = asyncio.get_event_loop().create_task(self._serve())
        # `stop` would run daphne's own shutdown, which fails on an idle connection.
        self._serving.add_done_callback(lambda _: reactor.crash())

    async def _serve(self) -> None:
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, self._stopping.set)
        async with self._lifespan():
            with self._listener as listener:  # Twisted makes its own copy.
                listener.setblocking(False)
                factory = RequestFactory(self._daphne)
                port = reactor.adoptStreamPort(listener.fileno(), listener.family, factory)
            await self._stopping.wait()
            port.stopListening()
            Socket.ask_all_to_reconnect()
            await self._wait_for_work_in_hand(_DRAIN_SECONDS)
            for task in self._in_hand:
                task.cancel()
            await self._wait_for_work_in_hand(_CANCEL_SECONDS)
        await _cancel_other_tasks()

    async def _call(self, scope: Event, receive: Receive, send: Send) -> None:
        if self._stopping.is_set():  # It came on a connection that was already open.
            await _turn_away(scope, send)
            return
        scope["extensions"] = _EXTENSIONS
        task = asyncio.current_task()
        assert task is not None
        self._in_hand.add(task)
        try:
            await self._application(scope, receive, send)
        finally:
            self._in_hand.remove(task)

    async def _wait_for_work_in_hand(self, seconds: float) -> None:
        if self._in_hand:
            await asyncio.wait(self._in_hand, timeout=seconds)


async def _cancel_other_tasks() -> None:
    """Django leaves a cancelled request's view running, and its thread would keep Python alive."""
    if others := asyncio.all_tasks() - {asyncio.current_task()}:
        for task in others:
            task.cancel()
        await asyncio.wait(others, timeout=_CANCEL_SECONDS)


async def _turn_away(scope: Event, send: Send) -> None:
    if scope["type"] == "websocket":
        await send({"type": "websocket.close"})
    else:
        refusal = Refused(Reason.UNAVAILABLE, "The server is restarting. Try again in a moment.")
        await refuse_and_close(send, refusal)
