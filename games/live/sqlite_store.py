"""The live store in an SQLite file of its own, for a single worker with no Redis."""

import asyncio
import logging
import sqlite3
from collections.abc import Awaitable, Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from time import monotonic
from typing import Any, TypeVar

from games import clock
from games.formats import FORMAT, require_readable
from games.live.steady_clock import SteadyClock
from games.live.store import Agenda, Append, Entry, StoreUnavailable, Tail
from games.runtime.batcher import Batcher

T = TypeVar("T")

logger = logging.getLogger(__name__)

_WRITE_PROVES_SECONDS = 1
_SCHEMA = f"""
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
CREATE TABLE IF NOT EXISTS records (
    key TEXT PRIMARY KEY, version INTEGER NOT NULL, header TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS entries (
    key TEXT, position INTEGER, at INTEGER NOT NULL, text TEXT NOT NULL,
    PRIMARY KEY (key, position)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS agendas (
    key TEXT, agenda TEXT, due INTEGER NOT NULL, PRIMARY KEY (key, agenda)) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS agendas_by_due ON agendas (agenda, due);
CREATE TABLE IF NOT EXISTS holds (
    key TEXT, member TEXT, until INTEGER NOT NULL, PRIMARY KEY (key, member)) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS holds_by_until ON holds (until);
CREATE TABLE IF NOT EXISTS clock (id INTEGER PRIMARY KEY, latest INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS ballast (id INTEGER PRIMARY KEY, bytes BLOB);
PRAGMA user_version = {FORMAT};
"""


class SqliteStore:
    """Statements take microseconds and run on the event loop. Only the commit waits on the disk."""

    def __init__(self, path: Path) -> None:
        self._db = sqlite3.connect(path, isolation_level=None, check_same_thread=False, timeout=2)
        require_readable(self._column("PRAGMA user_version")[0])
        self._db.executescript(_SCHEMA)
        # Damaged bytes in one record must not fail the whole batch.
        self._db.text_factory = lambda text: text.decode(errors="replace")
        self._clock = SteadyClock()
        self._clock.hear(max(self._column("SELECT latest FROM clock"), default=0))
        self._is_failing, self._committed_at = False, 0.0
        self._committer = ThreadPoolExecutor(1, thread_name_prefix="live-commit")
        self._batcher: Batcher[Callable[[int], Any], Any] = Batcher(self._transact)

    async def now(self) -> int:
        return await self._run(lambda now: now)

    async def is_sound(self) -> bool:
        # Only a write shows that the disk has room, so try one that is larger than any move's.
        if self._is_failing or monotonic() - self._committed_at > _WRITE_PROVES_SECONDS:
            trial = "REPLACE INTO ballast VALUES (1, randomblob(32768))"
            await self._run(lambda _now: self._db.execute(trial).rowcount)
        return True

    async def create(self, key: str, header: str, due: int, entries: Sequence[Entry] = ()) -> bool:
        def create(_now: int) -> bool:
            row = key, len(entries), header
            if not self._db.execute("INSERT OR IGNORE INTO records VALUES (?, ?, ?)", row).rowcount:
                return False
            rows = [(key, position, *entry) for position, entry in enumerate(entries)]
            self._db.executemany("INSERT INTO entries VALUES (?, ?, ?, ?)", rows)
            self._set_due(Agenda.DEADLINES, key, due)
            return True

        return await self._run(create)

    async def header(self, key: str) -> str | None:
        query = "SELECT header FROM records WHERE key = ?"
        return await self._run(lambda _now: next(iter(self._column(query, key)), None))

    async def amend(self, key: str, old_header: str, header: str, due: int) -> bool:
        def amend(_now: int) -> bool:
            change = "UPDATE records SET header = ? WHERE key = ? AND header = ?"
            if not self._db.execute(change, (header, key, old_header)).rowcount:
                return False
            self._set_due(Agenda.DEADLINES, key, due)
            return True

        return await self._run(amend)

    async def read(self, since: Mapping[str, int]) -> tuple[int, dict[str, Tail]]:
        def read(now: int) -> tuple[int, dict[str, Tail]]:
            tails = {key: self._tail(key, version) for key, version in since.items()}
            return now, {key: tail for key, tail in tails.items() if tail}

        return await self._run(read)

    def append(self, append: Append) -> Awaitable[int | None]:
        def write(now: int) -> int | None:
            key, version, text, before, is_ending, header, due, not_before = append
            at = max(now, not_before)
            if 0 < before <= at:
                return None
            if not self._db.execute(
                "UPDATE records SET version = version + 1, header = coalesce(?, header)"
                " WHERE key = ? AND version = ?",
                (header or None, key, version),
            ).rowcount:
                return None
            self._db.execute("INSERT INTO entries VALUES (?, ?, ?, ?)", (key, version, at, text))
            if is_ending:
                self._set_due(Agenda.RESULTS, key, now)
            if due:
                self._set_due(Agenda.DEADLINES, key, due)
            return at

        return self._run(write)

    async def delete(self, key: str, version: int | None = None) -> None:
        def delete(_now: int) -> None:
            if version is None or self._is_at(key, version):
                self._db.execute("DELETE FROM records WHERE key = ?", (key,))
                self._db.execute("DELETE FROM entries WHERE key = ?", (key,))
                self._db.execute("DELETE FROM agendas WHERE key = ?", (key,))

        await self._run(delete)

    async def rename(self, key: str, new_key: str, due: int) -> bool:
        def rename(_now: int) -> bool:
            if not self._is_at(key, None):
                return False
            self._db.execute("DELETE FROM entries WHERE key = ?", (new_key,))
            self._db.execute("UPDATE OR REPLACE records SET key = ? WHERE key = ?", (new_key, key))
            self._db.execute("UPDATE entries SET key = ? WHERE key = ?", (new_key, key))
            self._db.execute("DELETE FROM agendas WHERE key = ?", (key,))
            self._set_due(Agenda.DEADLINES, new_key, due)
            return True

        return await self._run(rename)

    async def claim(self, agenda: Agenda, limit: int, lease_ms: int) -> list[str]:
        def claim(now: int) -> list[str]:
            query = "SELECT key FROM agendas WHERE agenda = ? AND due <= ? ORDER BY due LIMIT ?"
            keys = self._column(query, agenda, now, limit)
            for key in keys:
                self._set_due(agenda, key, now + lease_ms)
            return keys

        return await self._run(claim)

    async def schedule(
        self, agenda: Agenda, key: str, due: int | None, version: int | None = None
    ) -> None:
        def schedule(_now: int) -> None:
            if not self._is_at(key, version):
                return
            if due is None:
                self._db.execute("DELETE FROM agendas WHERE key = ? AND agenda = ?", (key, agenda))
            else:
                self._set_due(agenda, key, due)

        await self._run(schedule)

    async def scheduled(self, agenda: Agenda) -> list[str]:
        query = "SELECT key FROM agendas WHERE agenda = ? ORDER BY due"
        return await self._run(lambda _now: self._column(query, agenda))

    async def count(self, agenda: Agenda) -> int:
        query = "SELECT count(*) FROM agendas WHERE agenda = ?"
        return await self._run(lambda _now: int(self._column(query, agenda)[0]))

    async def hold(self, key: str, members: Sequence[str], ms: int, limit: int = 0) -> bool:
        def hold(now: int) -> bool:
            self._db.execute("DELETE FROM holds WHERE until <= ?", (now,))
            if limit and self._column("SELECT count(*) FROM holds WHERE key = ?", key)[0] >= limit:
                return False
            rows = [(key, member, now + ms) for member in members]
            self._db.executemany("REPLACE INTO holds VALUES (?, ?, ?)", rows)
            return True

        return await self._run(hold)

    async def holders(self, key: str) -> set[str]:
        query = "SELECT member FROM holds WHERE key = ? AND until > ?"
        return await self._run(lambda now: set(self._column(query, key, now)))

    async def close(self) -> None:
        self._committer.shutdown()
        self._db.close()

    def _run(self, operation: Callable[[int], T]) -> Awaitable[T]:
        return self._batcher.submit(operation)

    async def _transact(self, operations: list[Callable[[int], Any]]) -> list[Any]:
        try:
            changes = self._db.total_changes
            self._db.execute("BEGIN IMMEDIATE")
            now = self._clock.hear(clock.now_ms())
            replies = [operation(now) for operation in operations]
            if self._db.total_changes == changes:
                self._db.commit()
            else:
                # The latest stamp is stored, so that the clock does not go back after a restart.
                self._db.execute("REPLACE INTO clock VALUES (1, ?)", (now,))
                await asyncio.get_running_loop().run_in_executor(self._committer, self._db.commit)
                self._is_failing, self._committed_at = False, monotonic()
        except Exception as error:
            if not self._is_failing:
                logger.error("sqlite store failed", extra={"cause": repr(error)})
            self._is_failing = True
            self._db.rollback()
            raise StoreUnavailable(str(error)) from error
        return replies

    def _tail(self, key: str, since: int) -> Tail | None:
        row = self._db.execute("SELECT version, header FROM records WHERE key = ?", (key,))
        for version, header in row:
            if since and version <= since:
                return Tail(version, "", [])
            query = "SELECT at, text FROM entries WHERE key = ? AND position >= ? ORDER BY position"
            return Tail(version, header, [Entry(*e) for e in self._db.execute(query, (key, since))])
        return None

    def _is_at(self, key: str, version: int | None) -> bool:
        """Whether the record exists, and at this version if one is given."""
        found = self._column("SELECT version FROM records WHERE key = ?", key)
        return bool(found) and version in (None, found[0])

    def _set_due(self, agenda: Agenda, key: str, due: int) -> None:
        self._db.execute("REPLACE INTO agendas VALUES (?, ?, ?)", (key, agenda, due))

    def _column(self, query: str, *parameters: object) -> list[Any]:
        return [value for (value,) in self._db.execute(query, parameters)]
