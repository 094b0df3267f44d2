"""A poor network between a browser and a server, on loopback: it can delay, cut and block."""

import asyncio
import threading
from contextlib import suppress

from tests.support.processes import free_port

_GATEWAY_PAGE = b"HTTP/1.1 %d No\r\nContent-Type: text/html\r\nContent-Length: 2\r\n\r\nNo"


class Relay:
    def __init__(self, server, delay=0.0):
        self.delay = delay
        """Seconds added in each direction."""
        self.blocks_websockets = self.drops_answers = self.is_cut = False
        self.gateway_error = None
        """A status that replaces the server's answers."""
        self.target, self._port = server.port, free_port()
        self.url = f"http://127.0.0.1:{self._port}"
        self.heard = bytearray()
        """All that browsers have sent."""
        self._writers = set()

    def cut(self):
        self.is_cut = True
        self._loop.call_soon_threadsafe(lambda: [each.close() for each in self._writers])

    def __enter__(self):
        listening = threading.Event()
        self._thread = threading.Thread(target=asyncio.run, args=[self._serve(listening)])
        self._thread.start()
        listening.wait()
        return self

    def __exit__(self, *_):
        self.cut()
        self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join()

    async def _serve(self, listening):
        self._loop, self._stop = asyncio.get_running_loop(), asyncio.Event()
        listener = await asyncio.start_server(self._carry, "127.0.0.1", self._port)
        listening.set()
        await self._stop.wait()
        listener.close()

    async def _carry(self, from_browser, to_browser):
        self._writers.add(to_browser)
        with suppress(OSError, asyncio.CancelledError):
            if not self.is_cut:
                from_server, to_server = await asyncio.open_connection("127.0.0.1", self.target)
                await asyncio.gather(
                    self._pump(from_browser, to_server, is_answer=False),
                    self._pump(from_server, to_browser, is_answer=True),
                )
        to_browser.close()

    async def _pump(self, reader, writer, is_answer):
        try:
            while data := await reader.read(65536):
                self.heard += b"" if is_answer else data
                if self.blocks_websockets and b"Upgrade: websocket" in data:
                    break
                if is_answer and self.gateway_error:
                    writer.write(_GATEWAY_PAGE % self.gateway_error)
                    break
                if not (is_answer and self.drops_answers):
                    self._loop.call_later(self.delay, _write, writer, data)
        finally:
            self._loop.call_later(self.delay + 0.01, writer.close)


def _write(writer, data):
    if not writer.is_closing():
        writer.write(data)
