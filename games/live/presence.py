"""Who is at a race. Each worker keeps renewing its own sockets, so a dead one's lapse."""

import asyncio
import secrets
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from games.live.broadcasts import broadcasts
from games.live.current import live_store
from games.races.records import race_key
from games.runtime.tasks import run_job, spawn
from games.runtime.worker import Part

GRACE_MS = 12_000
_RENEW_SECONDS = 4


class Attendance(NamedTuple):
    connected: frozenset[int] = frozenset()
    present: frozenset[int] = frozenset()
    """Connected, or so recently that they may only be reloading."""


async def attendance(code: str) -> Attendance:
    members = [member.partition("@") for member in await live_store().holders(_key(code))]
    return Attendance(
        frozenset(int(player) for player, _, worker in members if worker),
        frozenset(int(player) for player, _, _ in members),
    )


async def note_present(code: str, player_id: int) -> None:
    await live_store().hold(_key(code), [str(player_id)], GRACE_MS)


class Presence:
    def __init__(self) -> None:
        self._worker = secrets.token_hex(4)
        self._sockets: defaultdict[str, Counter[int]] = defaultdict(Counter)

    @contextmanager
    def attend(self, code: str, player_id: int) -> Iterator[None]:
        self._sockets[code][player_id] += 1
        spawn(run_job("presence", self._publish(code, player_id)))
        try:
            yield
        finally:
            self._sockets[code] -= Counter([player_id])
            if not self._sockets[code]:
                del self._sockets[code]
            spawn(run_job("presence", self._publish(code, player_id)))

    async def keep_renewed(self) -> None:
        while True:
            await asyncio.sleep(_RENEW_SECONDS)
            holds = (self._hold(code, players, GRACE_MS) for code, players in self._sockets.items())
            await run_job("presence", asyncio.gather(*holds))

    async def _publish(self, code: str, player_id: int) -> None:
        await note_present(code, player_id)
        is_here = player_id in self._sockets.get(code, ())
        await self._hold(code, [player_id], GRACE_MS if is_here else 0)
        broadcasts().announce(race_key(code))

    async def _hold(self, code: str, players: Iterable[int], ms: int) -> None:
        await live_store().hold(_key(code), [f"{player}@{self._worker}" for player in players], ms)


def _key(code: str) -> str:
    return f"present:{code}"


presence = Part(Presence)
