"""The server: it adopts a listening socket, and lets its clients go when it stops."""

import asyncio
import logging
import socket
import sys
from functools import partial
from typing import Any

from daphne.server import Server as Daphne
from twisted.internet import defer
from twisted.internet import reactor as installed_reactor

from games.runtime.tasks import run_job, spawn
from pyramid_site.edge import Application
from pyramid_site.server.on_daphne.request import Request
from pyramid_site.server.on_daphne.socket import Socket

logger = logging.getLogger(__name__)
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

    def application_checker(self) -> None:
        """daphne would stall every move each second to look for what has ended. We are told."""

    def create_application(self, protocol: Any, scope: Any) -> Any:
        queue = super().create_application(protocol, scope)
        task = self.connections[protocol]["application_instance"]
        task.add_done_callback(partial(self._application_ended, protocol))
        return queue

    def protocol_disconnected(self, protocol: Any) -> None:
        details = self.connections.get(protocol)
        if details is None or "disconnected" in details:
            return
        super().protocol_disconnected(protocol)
        task = details.get("application_instance")
        if task is None or task.done():
            del self.connections[protocol]
        else:
            deadline = task.get_loop().call_later(self.application_close_timeout, task.cancel)
            task.add_done_callback(lambda _: deadline.cancel())

    def timeout_checker(self) -> None:
        spawn(run_job("timeouts", self._check_timeouts()))
        reactor.callLater(_TIMEOUT_CHECK_SECONDS, self.timeout_checker)

    def kill_all_applications(self) -> Any:
        return defer.Deferred.fromFuture(asyncio.ensure_future(self._drain()))

    def _application_ended(self, protocol: Any, task: asyncio.Task[None]) -> None:
        error = None if task.cancelled() else task.exception()
        if error:
            logger.error("application failed", exc_info=error)
        if protocol not in self.connections:
            return
        if "disconnected" in self.connections[protocol]:
            del self.connections[protocol]
        elif error:
            protocol.handle_exception(error)

    async def _check_timeouts(self) -> None:
        """daphne's own walk, with pauses in it."""
        for count, protocol in enumerate(list(self.connections), 1):
            protocol.check_timeouts()
            if count % _CHECKED_AT_ONCE == 0:
                await asyncio.sleep(0)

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
        for protocol in list(self.connections):
            if isinstance(protocol, Socket) and protocol.state == protocol.STATE_OPEN:
                protocol.sendClose(code=_RESTARTING)
        running = (details.get("application_instance") for details in self.connections.values())
        if tasks := [task for task in running if task]:
            await asyncio.wait(tasks, timeout=_DRAIN_SECONDS)
