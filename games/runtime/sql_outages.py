"""Knows whether PostgreSQL is away, so that only a probe waits to find out."""

import asyncio
import logging
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

from django.db import connection

from games.phrases import phrase
from games.refusals import Reason, Refused
from games.runtime.sql_deadlines import cut_all_waits
from games.runtime.worker import Part

logger = logging.getLogger(__name__)

_PROBE_EVERY_SECONDS = 0.5


class SqlUnavailable(Refused):
    def __init__(self) -> None:
        super().__init__(
            Reason.UNAVAILABLE,
            phrase("The server's records are out of reach. Try again in a moment."),
        )


class Outage:
    def __init__(self) -> None:
        self.is_known = False
        self._waiting: set[asyncio.Timeout] = set()

    @asynccontextmanager
    async def refuse_after(self, seconds: float | None) -> AsyncIterator[None]:
        """Raises `SqlUnavailable` after `seconds`, or as soon as an outage is known."""
        if self.is_known:
            raise SqlUnavailable
        try:
            async with asyncio.timeout(seconds) as timeout:
                self._waiting.add(timeout)
                try:
                    yield
                finally:
                    self._waiting.remove(timeout)
        except TimeoutError as error:
            if not self.is_known:
                logger.warning("database unavailable", extra={"cause": type(error).__name__})
            raise SqlUnavailable from error

    async def keep_probing(self) -> None:
        """Probes even while all is well, so that an idle worker learns of an outage in advance."""
        if connection.vendor != "postgresql":
            return
        from games.runtime.postgres import Probe  # A site on SQLite starts sooner without psycopg.

        probe, thread = Probe(), ThreadPoolExecutor(1, "sql-probe")
        try:
            while True:
                self.note(await asyncio.wrap_future(thread.submit(probe.fault)))
                await asyncio.sleep(_PROBE_EVERY_SECONDS)
        finally:
            thread.submit(probe.close)
            thread.shutdown(wait=False)

    def note(self, fault: str | None) -> None:
        """Takes a probe's finding. A fault ends every wait for SQL."""
        if fault and not self.is_known:
            logger.warning("database unavailable", extra={"cause": fault})
        elif self.is_known and not fault:
            logger.info("database is back")
        self.is_known = bool(fault)
        if fault:
            cut_all_waits()
            for timeout in self._waiting:
                if not timeout.expired():
                    timeout.reschedule(0)


async def _close(_: Outage) -> None:
    cut_all_waits()  # The process cannot exit before its threads do.


sql_outage = Part(Outage, _close)
