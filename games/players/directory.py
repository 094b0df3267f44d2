"""Looks up players by id for things that are live, such as a race's room or a socket.

A race must go on while SQL is away, and its watchers must not each cost a query. So a worker keeps
what it last saw, and reads all those on show again in one query a second.
"""

import asyncio
from collections.abc import Iterable, Set
from contextlib import suppress
from typing import NamedTuple

from cachetools import LRUCache, TTLCache
from django.db import connection

from games.live.broadcasts import broadcasts
from games.models import Player
from games.phrases import Phrase, phrase
from games.refusals import Refused
from games.runtime.batcher import Batcher
from games.runtime.sql import sql
from games.runtime.tasks import run_job
from games.runtime.worker import Part

NAMES_TOPIC = "names"

_NAMES_KEPT = 20_000
_ON_SHOW_SECONDS = 10
_REFRESH_SECONDS = 1
# How long to wait for SQL: briefly if there are earlier listings to fall back on, and else longer.
_BRIEF_SECONDS = 0.5
PATIENT_SECONDS = 3


class Name(NamedTuple):
    text: str | Phrase
    tag: str = ""


class Listing(NamedTuple):
    """What became of a player id."""

    name: Name
    id: int | None
    """The player whom the id now means: another after a merge, and None after a deletion."""
    session_serial: int = 0
    spared_device: str = ""


Listings = dict[int, Listing]

_DELETED = Listing(Name(phrase("Former player")), None)
_OUT_OF_REACH = Name(phrase("A player"))
_HIDDEN = phrase("Hidden name")
# Raw SQL, since new sockets ask this, and the ORM takes ten times as long to compile it as it runs.
_LISTINGS = """
SELECT own.id, kept.name, kept.name_hidden, kept.tag, kept.id, own.session_serial, own.spared_device
FROM games_player own JOIN games_player kept ON kept.id = COALESCE(own.merged_into_id, own.id)
WHERE own.id IN ({})
"""


def name_of(player: Player) -> Name:
    return Name(_HIDDEN if player.name_hidden else player.name, player.tag)


def read_listings(ids: Set[int]) -> Listings:
    if not ids:  # PostgreSQL refuses an empty list.
        return {}
    listings = dict.fromkeys(ids, _DELETED)
    with connection.cursor() as cursor:
        cursor.execute(_LISTINGS.format(", ".join(["%s"] * len(ids))), [*ids])
        for own_id, name, is_hidden, tag, *session in cursor.fetchall():
            listings[own_id] = Listing(Name(_HIDDEN if is_hidden else name, tag), *session)
    return listings


class Directory:
    def __init__(self) -> None:
        self._known: LRUCache[int, Listing] = LRUCache(_NAMES_KEPT)
        self._on_show: TTLCache[int, None] = TTLCache(_NAMES_KEPT, _ON_SHOW_SECONDS)
        self._batcher: Batcher[Set[int], None] = Batcher(self._read)

    async def look_up(self, ids: Set[int], patience: float | None = None) -> Listings:
        """The players' listings from SQL, or the last seen if it takes over `patience` seconds."""
        if ids:
            reading = self._batcher.submit(ids)
            if patience is None:
                are_known = all(each in self._known for each in ids)
                patience = _BRIEF_SECONDS if are_known else PATIENT_SECONDS
            await asyncio.wait([reading], timeout=patience)
            if reading.done():
                reading.result()
            reading.cancel()
        return self._last_seen(ids)

    async def watch(self, ids: Set[int]) -> Listings:
        """The players' listings, which `keep_current` then refreshes, so most calls need no SQL.

        Call it again every few seconds, and whenever `NAMES_TOPIC` is announced.
        """
        are_current = all(each in self._on_show for each in ids)
        self._on_show.update(dict.fromkeys(ids))
        return self._last_seen(ids) if are_current else await self.look_up(ids)

    async def keep_current(self) -> None:
        while True:
            await asyncio.sleep(_REFRESH_SECONDS)
            if ids := set(self._on_show):
                await run_job("names", self._batcher.submit(ids))

    def _last_seen(self, ids: Iterable[int]) -> Listings:
        return {each: self._known.get(each) or Listing(_OUT_OF_REACH, each) for each in ids}

    async def _read(self, wanted: list[Set[int]]) -> list[None]:
        with suppress(Refused):  # `sql` has logged the outage.
            listings = await sql(read_listings)(set[int]().union(*wanted))
            if any(self._known.get(each, listing) != listing for each, listing in listings.items()):
                broadcasts().announce_here(NAMES_TOPIC)
            self._known.update(listings)
        return [None] * len(wanted)


directory = Part(Directory)
