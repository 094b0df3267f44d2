"""What happens to a connection before Django sees it, under any ASGI server."""

import logging
from collections.abc import Awaitable, Callable, MutableMapping
from functools import cache
from ipaddress import IPv6Address, ip_address
from typing import Any

import orjson
from django.conf import settings

from games import limits
from games.jobs.agendas import background_tasks
from games.refusals import Reason
from games.runtime.solvers import stop_solvers
from pyramid_site.interpreter import tune_interpreter

Event = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Event]]
Send = Callable[[Event], Awaitable[None]]
Application = Callable[[Event, Receive, Send], Awaitable[None]]

logger = logging.getLogger(__name__)

BODY_TOO_LARGE = orjson.dumps(
    {"error": Reason.TOO_LARGE, "message": f"A request can have {limits.BODY_BYTES:,} bytes."}
)
_SECURE_SCHEMES = {"http": "https", "websocket": "wss"}


class Edge:
    def __init__(self, application: Application) -> None:
        self._application = application

    async def __call__(self, scope: Event, receive: Receive, send: Send) -> None:
        background_tasks()
        if scope["type"] == "lifespan":
            await _live_until_shutdown(receive, send)
            return
        scope["root_path"] = ""  # daphne lets any client set it.
        _follow_proxies(scope)
        if scope["type"] == "http":
            await self._serve_within_limit(scope, receive, send)
        else:
            await self._application(scope, receive, send)

    async def _serve_within_limit(self, scope: Event, receive: Receive, send: Send) -> None:
        body, has_more = b"", True
        while has_more:
            event = await receive()
            if event["type"] != "http.request":
                return
            body, has_more = body + event.get("body", b""), event.get("more_body", False)
            if len(body) > limits.BODY_BYTES:
                headers = [(b"content-type", b"application/json"), (b"connection", b"close")]
                await send({"type": "http.response.start", "status": 413, "headers": headers})
                await send({"type": "http.response.body", "body": BODY_TOO_LARGE})
                return
        unread: list[Event] = [{"type": "http.request", "body": body}]

        async def receive_again() -> Event:
            return unread.pop() if unread else await receive()

        await self._application(scope, receive_again, send)


async def _live_until_shutdown(receive: Receive, send: Send) -> None:
    """daphne has no lifespan events, so `pyramid serve` does the same around it."""
    await receive()
    tune_interpreter()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    for task in background_tasks():
        task.cancel()
    stop_solvers()
    await send({"type": "lifespan.shutdown.complete"})


def _follow_proxies(scope: Event) -> None:
    """Takes the client's address and scheme from a trusted proxy's forwarded headers."""
    addresses, schemes = _listed(scope, b"x-forwarded-for"), _listed(scope, b"x-forwarded-proto")
    if not (addresses or schemes) or not scope.get("client"):
        return
    client = scope["client"][0]
    if not _is_trusted(client):
        _warn_of_untrusted_proxy()
        return
    if schemes[-1:] == ["https"]:
        scope["scheme"] = _SECURE_SCHEMES[scope["type"]]
    # From the right, because the client writes whatever it likes on the left.
    while addresses and _is_trusted(client):
        client = addresses.pop()
    scope["client"] = client[:64], 0


def _listed(scope: Event, header: bytes) -> list[str]:
    values = (value.decode("latin-1") for name, value in scope["headers"] if name == header)
    return [item.strip().lower() for value in values for item in value.split(",")]


def _is_trusted(text: str) -> bool:
    try:
        address = ip_address(text)
    except ValueError:
        return False
    if isinstance(address, IPv6Address):
        address = address.ipv4_mapped or address
    return any(address in network for network in settings.TRUSTED_PROXIES)


@cache
def _warn_of_untrusted_proxy() -> None:
    logger.warning("ignoring forwarded headers from an address not in PYRAMID_TRUSTED_PROXIES")
