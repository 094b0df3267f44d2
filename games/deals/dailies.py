"""The daily's calendar and its deals."""

import asyncio
from datetime import date, timedelta
from typing import NamedTuple

from cachetools import LRUCache
from django.utils.crypto import salted_hmac

from games import clock
from games.deals.zones import zone_in_words
from games.engine.deals import pyramid_ranks
from games.formats import require_readable
from games.models import Daily
from games.refusals import Reason, Refused
from games.runtime.sharing import Asker
from games.runtime.solvers import dailies_pool, past_dailies_pool
from games.runtime.sql import sql
from games.runtime.tasks import spawn
from games.runtime.worker import Part
from games.solver.dealer import prove_daily

FIRST_DAY = date(2026, 1, 1)
_GRACE_MS = clock.HOUR
_DAYS_CACHED = 100
_THE_SITE = "site"


def number_of(day: date) -> int:
    return (day - FIRST_DAY).days + 1


def ends_at(day: date) -> int:
    return clock.calendar().ends_at(day)


def closes_at(day: date) -> int:
    """When the day's last attempt closes."""
    return ends_at(day) + _GRACE_MS


def parse_day(text: str) -> date:
    """Reads a date, and refuses one that is before the first daily or still to come."""
    try:
        day = date.fromisoformat(text.strip())
    except ValueError:
        raise Refused(
            Reason.BAD_DATE,
            "Write the date as year-month-day, such as %(day)s.",
            day=str(clock.today()),
        ) from None
    if day > clock.today():
        raise Refused(
            Reason.BAD_DATE,
            "%(day)s has not begun yet. Days change at midnight %(zone)s.",
            day=str(day),
            zone=zone_in_words(),
        )
    if day < FIRST_DAY:
        raise Refused(Reason.BAD_DATE, "The first daily was on %(day)s.", day=str(FIRST_DAY))
    return day


class _Lookup(NamedTuple):
    asker: Asker
    task: asyncio.Task[Daily]


_lookups: Part[LRUCache[date, _Lookup]] = Part(lambda: LRUCache(_DAYS_CACHED))


async def daily_for(day: date, asker: Asker = _THE_SITE) -> Daily:
    """The day's deal, made now if need be. A crowd at midnight shares one search."""
    lookup = _look_up(day, asker)
    try:
        return await asyncio.shield(lookup.task)
    except Refused:
        if lookup.asker == asker:
            raise
    # The shared search was another asker's, who may have been over their cap. Ask as ourselves.
    return await asyncio.shield(_look_up(day, asker).task)


def _look_up(day: date, asker: Asker) -> _Lookup:
    lookups = _lookups()
    lookup = lookups.get(day)
    if lookup is None or (lookup.task.done() and lookup.task.exception()):
        lookup = lookups[day] = _Lookup(asker, spawn(find_or_make(day, asker)))
    return lookup


async def prepare_dailies() -> None:
    for days_ahead in (0, 1):
        await daily_for(clock.today() + timedelta(days_ahead))


def stored_daily(day: date) -> Daily | None:
    daily = Daily.objects.filter(day=day).first()
    if daily:
        require_readable(daily.format)
    return daily


async def find_or_make(day: date, asker: Asker = _THE_SITE) -> Daily:
    if daily := await sql(stored_daily)(day):
        return daily
    seed = salted_hmac("daily", day.isoformat(), algorithm="sha256").digest()
    pool = past_dailies_pool() if day < clock.today() else dailies_pool()
    deck, win_rate, best_score = await pool.run(asker, prove_daily, day.weekday(), seed)
    fields = {
        "deck": " ".join(deck),
        "pyramid_ranks": pyramid_ranks(deck),
        "win_rate": win_rate,
        "best_score": best_score,
    }
    # Whichever worker stores it first decides, even if another has a different secret or solver.
    return (await sql(Daily.objects.get_or_create)(day=day, defaults=fields))[0]
