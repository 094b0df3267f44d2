"""Who has a topic's page open, kept in the live store as a hold for each topic.

A member is `player@worker` for an open socket, `player` for a recent visit, or `player@` for a
longer grace. Each worker renews the members for its own sockets, so those of a dead worker expire.
"""

import asyncio
import secrets
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from games.live.broadcasts import broadcasts
from games.live.current import live_store
from games.runtime.tasks import run_job, spawn
from games.runtime.worker import Part

GRACE_MS = 12_000
_RENEW_SECONDS = 4


class Attendance(NamedTuple):
    connected: frozenset[int] = frozenset()
    present: frozenset[int] = frozenset()
    """Connected, or so recently that they may only be reloading."""


async def attendance(topic: str) -> Attendance:
    members = [member.partition("@") for member in await live_store().holders(_key(topic))]
    return Attendance(
        frozenset(int(player) for player, _, worker in members if worker),
        frozenset(int(player) for player, _, _ in members),
    )


async def note_present(topic: str, player_id: int) -> None:
    await live_store().hold(_key(topic), [str(player_id)], GRACE_MS)


async def linger(topic: str, player_id: int, ms: int) -> None:
    """Keeps a player present for longer, whatever their sockets do meanwhile."""
    await live_store().hold(_key(topic), [f"{player_id}@"], ms)


class Presence:
    def __init__(self) -> None:
        self._worker_id = secrets.token_hex(4)
        self._sockets: defaultdict[str, Counter[int]] = defaultdict(Counter)

    @contextmanager
    def attend(self, topic: str, player_id: int) -> Iterator[None]:
        self._sockets[topic][player_id] += 1
        spawn(run_job("presence", self._publish(topic, player_id)))
        try:
            yield
        finally:
            self._sockets[topic] -= Counter([player_id])
            if not self._sockets[topic]:
                del self._sockets[topic]
            spawn(run_job("presence", self._publish(topic, player_id)))

    async def keep_renewed(self) -> None:
        while True:
            await asyncio.sleep(_RENEW_SECONDS)
            holds = (
                self._hold(topic, players, GRACE_MS) for topic, players in self._sockets.items()
            )
            await run_job("presence", asyncio.gather(*holds))

    async def _publish(self, topic: str, player_id: int) -> None:
        await note_present(topic, player_id)
        is_here = player_id in self._sockets.get(topic, ())
        await self._hold(topic, [player_id], GRACE_MS if is_here else 0)
        broadcasts().announce(topic)

    async def _hold(self, topic: str, players: Iterable[int], ms: int) -> None:
        await live_store().hold(
            _key(topic), [f"{player}@{self._worker_id}" for player in players], ms
        )


def _key(topic: str) -> str:
    return f"present:{topic}"


presence = Part(Presence)
