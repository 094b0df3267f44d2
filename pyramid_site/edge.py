"""What happens to a connection before Django sees it, under any ASGI server."""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable, MutableMapping
from functools import cache
from ipaddress import IPv6Address, ip_address
from typing import Any

import orjson
from django.conf import settings
from django.utils.translation import override

from games import limits
from games.players.networks import network_of
from games.refusals import Reason, Refused
from games.runtime import metrics
from games.runtime.sharing import Turns
from games.runtime.worker import Worker
from games.web.languages import language_in
from games.web.requests import status_of
from games.web.wording import describe_refusal
from pyramid_site.interpreter import tune_interpreter

Event = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Event]]
Send = Callable[[Event], Awaitable[None]]
Application = Callable[[Event, Receive, Send], Awaitable[None]]

logger = logging.getLogger(__name__)

BODY_TOO_LARGE = Refused(
    Reason.TOO_LARGE, "A request can have %(most)s bytes.", most=limits.BODY_BYTES
)
_NAP_MS = 10
_MULTIPART = b"multipart/form-data"
_BOUNDARY = re.compile(rb'; ?boundary=(?:"[^";]{1,200}"|[^";]{1,200})', re.IGNORECASE)
_SECURE_SCHEMES = {"http": "https", "websocket": "wss"}


class Edge:
    def __init__(self, application: Application, worker: Worker) -> None:
        self._application = application
        self._worker = worker
        self._requests = Turns(each=limits.REQUESTS_PER_ADDRESS, in_all=limits.REQUESTS_AT_ONCE)
        self._starts = Turns(each=limits.STARTS_PER_ADDRESS, in_all=limits.STARTS_AT_ONCE)

    async def __call__(self, scope: Event, receive: Receive, send: Send) -> None:
        self._worker.start()  # For a server that has no lifespan events, such as `runserver`.
        if scope["type"] == "lifespan":
            await self._live_until_shutdown(receive, send)
            return
        scope["root_path"] = ""  # daphne lets any client set it.
        _follow_proxies(scope)
        if scope["type"] == "http":
            _simplify_content_type(scope)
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
            if refusal := _too_large(scope, body):
                metrics.REFUSALS.labels(refusal.reason).inc()
                with override(language_in(dict(scope["headers"]))):
                    await refuse_and_close(send, refusal)
                return
        # Django never hears that the client has gone, or it would cancel a view half-way through.
        events: asyncio.Queue[Event] = asyncio.Queue()
        events.put_nowait({"type": "http.request", "body": body})
        network = network_of((scope.get("client") or [""])[0])
        async with self._requests.take(network):
            # Hundreds of requests begun together would leave the event loop no time for moves.
            async with self._starts.take(network):
                answer = asyncio.ensure_future(self._application(scope, events.get, send))
                await _let_start(answer)
            await answer

    async def _live_until_shutdown(self, receive: Receive, send: Send) -> None:
        """Handles ASGI's lifespan events. daphne has none, so see `server/process.py` for it."""
        await receive()
        tune_interpreter()
        await send({"type": "lifespan.startup.complete"})
        await receive()
        await self._worker.stop()
        await send({"type": "lifespan.shutdown.complete"})


async def refuse_and_close(send: Send, refusal: Refused) -> None:
    headers = [(b"content-type", b"application/json"), (b"connection", b"close")]
    await send(
        {"type": "http.response.start", "status": status_of(refusal.reason), "headers": headers}
    )
    await send({"type": "http.response.body", "body": orjson.dumps(describe_refusal(refusal))})


async def _let_start(answer: asyncio.Future[None]) -> None:
    """Waits until the answer is done, or has taken so long that it must be waiting for something.

    The time is counted in short naps, so that it stretches when the event loop is busy.
    """
    for _ in range(limits.START_MS // _NAP_MS):
        await asyncio.wait([answer], timeout=_NAP_MS / 1000)
        if answer.done():
            return


def _simplify_content_type(scope: Event) -> None:
    """Drops Content-Type's parameters, except a form's boundary. So every body is read as UTF-8.

    Django fails on some charsets, makes broken text from others, and is slow on many semicolons.
    """
    headers = [(name, value) for name, value in scope["headers"] if name != b"content-type"]
    if given := dict(scope["headers"]).get(b"content-type"):
        kind, boundary = given.partition(b";")[0], _BOUNDARY.search(given)
        headers.append((b"content-type", kind + (boundary[0] if boundary else b"")))
    scope["headers"] = headers


def _too_large(scope: Event, body: bytes) -> Refused | None:
    if len(body) > limits.BODY_BYTES:
        return BODY_TOO_LARGE
    if scope.get("query_string", b"").count(b"&") >= limits.QUERY_FIELDS:
        return Refused(
            Reason.TOO_LARGE, "A query can have %(most)s fields.", most=limits.QUERY_FIELDS
        )
    kind = dict(scope["headers"]).get(b"content-type", b"")
    if len(body) > limits.MULTIPART_BYTES and _MULTIPART in kind.lower():
        return Refused(
            Reason.TOO_LARGE,
            "A multipart form can have %(most)s bytes.",
            most=limits.MULTIPART_BYTES,
        )
    return None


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
