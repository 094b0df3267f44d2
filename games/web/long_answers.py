"""JSON that may run to megabytes. It is made a part at a time, and only as fast as it is read."""

import asyncio
import zlib
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping
from functools import partial
from itertools import chain, repeat

import orjson
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse

from games import limits
from games.phrases import phrase
from games.runtime.sharing import Asker, Places, thread_turns
from games.runtime.worker import Part

_Loader = Callable[[], Mapping[str, object]]
_OffTheLoop = Callable[[Callable[[], bytes]], Callable[[], Awaitable[bytes]]]

_JSON = "application/json"
_GZIP_FORMAT = 16 + zlib.MAX_WBITS

# A long answer ties up one of the worker's request slots until it is read, so they are capped.
_places = Part(
    lambda: Places(
        each=limits.LONG_ANSWERS_EACH,
        in_all=limits.LONG_ANSWERS_AT_ONCE,
        own_full=phrase("Your earlier downloads are still going. Try again when they are done."),
        all_full=phrase("The server is busy with other downloads. Try again shortly."),
    )
)


def _in_a_thread(work: Callable[[], bytes]) -> Callable[[], Awaitable[bytes]]:
    return partial(asyncio.to_thread, work)


async def long_json_response(
    request: HttpRequest,
    asker: Asker,
    load: _Loader,
    off_the_loop: _OffTheLoop = _in_a_thread,
) -> HttpResponseBase:
    """Answers with a JSON object of the fields that `load` gives, each iterator written as a list.

    `load` and the iterators run through `off_the_loop`, such as `sql` if they read the database.
    """
    take_part = off_the_loop(partial(_next_part, _pieces(load)))

    async def next_part() -> bytes:
        async with thread_turns().take(asker):
            return await take_part()

    first = await next_part()
    if len(first) < limits.LONG_ANSWER_BYTES:
        return HttpResponse(first, content_type=_JSON)
    parts = _parts(asker, first, next_part)
    await anext(parts)  # Takes a place now, while a refusal can still be the answer.
    headers = {"Vary": "Accept-Encoding"}
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        parts, headers["Content-Encoding"] = _gzipped(parts), "gzip"
    return StreamingHttpResponse(parts, content_type=_JSON, headers=headers)


async def _parts(
    asker: Asker, part: bytes, next_part: Callable[[], Awaitable[bytes]]
) -> AsyncIterator[bytes]:
    with _places().hold(asker):
        yield b""
        while part:
            yield part
            part = await next_part()


async def _gzipped(parts: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    """Django's middleware would make a gzip file of each part, and Chrome reads only the first."""
    compressor = zlib.compressobj(zlib.Z_BEST_SPEED, wbits=_GZIP_FORMAT)
    async for part in parts:
        yield compressor.compress(part)
    yield compressor.flush()


def _next_part(pieces: Iterator[bytes]) -> bytes:
    part = bytearray()
    while len(part) < limits.LONG_ANSWER_BYTES and (piece := next(pieces, None)):
        part += piece
    return bytes(part)


def _pieces(load: _Loader) -> Iterator[bytes]:
    """The JSON text in small pieces, with each field or list item on a line of its own."""
    fields = load()
    yield b"{"
    for name, separator in zip(fields, _separators(), strict=False):
        yield separator + _json(name) + b":"
        if isinstance(value := fields[name], Iterator):
            yield b"["
            yield from map(bytes.__add__, _separators(), map(_json, value))
            yield b"]"
        else:
            yield _json(value)
    yield b"\n}"


def _separators() -> Iterator[bytes]:
    return chain([b"\n"], repeat(b",\n"))


def _json(value: object) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_UTC_Z)
