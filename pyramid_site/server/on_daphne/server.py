"""The server: it adopts a listening socket, and lets its clients go when it stops."""

import asyncio
import socket
import sys
from typing import Any

from daphne.server import Server as Daphne
from twisted.internet import defer
from twisted.internet import reactor as installed_reactor

from games.concurrency import spawn
from pyramid_site.edge import Application
from pyramid_site.server.on_daphne.request import Request
from pyramid_site.server.on_daphne.socket import Socket

reactor: Any = installed_reactor

_RESTARTING = 4012
_IDLE_HTTP_SECONDS = 75
_DRAIN_SECONDS = 3
_TIMEOUT_CHECK_SECONDS = 5
_CHECKED_AT_ONCE = 100


class Server(Daphne):  # type: ignore[misc]
    connections: dict[Any, dict[str, Any]]

    def __init__(self, application: Application, listener: socket.socket) -> None:
        # Verbosity 2 is the least that shows Twisted's errors.
        super().__init__(application, ["unused"], ready_callable=self._listen, verbosity=2)
        self.endpoints: list[str] = []
        self._listener = listener
        self._ending: set[Any] = set()

    def create_application(self, protocol: Any, scope: Any) -> Any:
        queue = super().create_application(protocol, scope)
        task = self.connections[protocol]["application_instance"]
        task.add_done_callback(lambda _: self._ending.add(protocol))
        return queue

    def protocol_disconnected(self, protocol: Any) -> None:
        super().protocol_disconnected(protocol)
        self._ending.add(protocol)

    def application_checker(self) -> None:
        """Shows daphne only what has ended. Each second it would walk all, and stall every move."""
        everyone = self.connections
        self.connections = {each: everyone[each] for each in self._ending if each in everyone}
        shown = set(self.connections)
        super().application_checker()
        for forgotten in shown - self.connections.keys():
            del everyone[forgotten]
        self._ending, self.connections = set(self.connections), everyone

    def timeout_checker(self) -> None:
        spawn(self._check_timeouts())

    def kill_all_applications(self) -> Any:
        return defer.Deferred.fromFuture(asyncio.ensure_future(self._drain()))

    async def _check_timeouts(self) -> None:
        """daphne's own walk, with pauses in it."""
        for count, protocol in enumerate(list(self.connections), 1):
            protocol.check_timeouts()
            if count % _CHECKED_AT_ONCE == 0:
                await asyncio.sleep(0)
        reactor.callLater(_TIMEOUT_CHECK_SECONDS, self.timeout_checker)

    def _listen(self) -> None:
        sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__  # Twisted has taken them over.
        self.ws_factory.protocol = Socket
        self.http_factory.timeOut = _IDLE_HTTP_SECONDS
        build_channel = self.http_factory.buildProtocol

        def build_limited_channel(address: object) -> Any:
            channel = build_channel(address)
            channel.requestFactory = Request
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
            if isinstance(protocol, Socket) and protocol.state == protocol.STATE_OPEN:
                protocol.sendClose(code=_RESTARTING)
        running = (details.get("application_instance") for details in self.connections.values())
        if tasks := [task for task in running if task]:
            await asyncio.wait(tasks, timeout=_DRAIN_SECONDS)
