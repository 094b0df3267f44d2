"""Keeps the queue for duels in the live store: one header, which workers compare and swap."""

import asyncio
from collections.abc import Callable
from functools import partial

from games.clock import DAY
from games.contests import pairing
from games.contests.pairing import Queue, Seeker
from games.formats import build, read_json, write_json
from games.live.current import live_store
from games.live.damage import unless_damaged
from games.refusals import Reason, Refused
from games.runtime.batcher import Batcher
from games.runtime.worker import Part

KEY = "duels:queue"
_POLL_SECONDS = 0.25

_Change = Callable[[Queue, int], Queue]


async def wait_for_pairing(player: int, rating: float, instead_of: str = "") -> str:
    change: _Change = partial(pairing.enter, player=player, rating=rating, instead_of=instead_of)
    while seeker := (await _changes().submit(change)).get(player):
        if seeker.pairing:
            return seeker.pairing
        await asyncio.sleep(_POLL_SECONDS)
        change = partial(pairing.stay, player=player)
    raise Refused(Reason.NOT_SEATED, "You have stopped looking for a duel.")


async def stop_looking(player: int) -> None:
    await _changes().submit(partial(pairing.give_up, player=player))


async def attend_to_deadline(_name: str) -> None:
    """Forgets old seekers. The record stays, or deleting it could race with someone's arrival."""
    await _changes().submit(lambda queue, _now: queue)


async def _apply(changes: list[_Change]) -> list[Queue]:
    """Applies all of this worker's changes in one compare-and-swap, so only workers compete."""
    store = live_store()
    while True:
        now, tails = await store.read({KEY: 0})
        old = tails[KEY].header if KEY in tails else None
        queue = await _parse(old) if old else {}
        for change in changes:
            queue = change(queue, now)
        queue = pairing.pair_up(queue, now)
        text = write_json({"seekers": {str(each): seeker for each, seeker in queue.items()}})
        due = now + (pairing.KEPT_MS if queue else DAY)
        if await (store.amend(KEY, old, text, due) if old else store.create(KEY, text, due)):
            return [queue] * len(changes)


async def _parse(text: str) -> Queue:
    async with unless_damaged(KEY):
        return {int(each): build(Seeker, own) for each, own in read_json(text)["seekers"].items()}
    return {}


_changes: Part[Batcher[_Change, Queue]] = Part(lambda: Batcher(_apply))
