"""The figures that the admin opens on."""

import re
from datetime import date
from zoneinfo import ZoneInfo

import pytest
from django.test import AsyncClient

from games import clock
from games.days import Calendar
from games.engine.rules import CLASSIC
from games.models import ArchivedRace
from games.play.practice import start_practice
from games.runtime.sql import sql
from leaderboards.activity import earlier_activity, recent_activity
from tests.support.decks import EASY
from tests.support.in_process import IN_PROCESS, new_player, play, settle

pytestmark = IN_PROCESS


@pytest.fixture(autouse=True)
def _in_tokyo(monkeypatch):
    monkeypatch.setattr(clock, "_calendar", Calendar([(0, ZoneInfo("Asia/Tokyo"))]))
    earlier_activity.cache_clear()


async def finish_games(*players):
    for player in players:
        terms = await start_practice(player and player.id, CLASSIC, EASY)
        await play(terms.id, ["Ks", "finish"])
    await settle()


async def test_the_admin_opens_on_thirty_of_the_sites_own_days(admin_login, time):
    time.set("2026-02-01T14:59")
    old_hand = await new_player()
    await finish_games(old_hand)
    time.set("2026-03-02T14:59")
    regular, _only_looked = await new_player(), await new_player()
    await finish_games(regular, regular, None)
    time.advance(60)
    await finish_games(old_hand, regular, await new_player())
    await sql(ArchivedRace.objects.create)(code="BCDFGH", standings=[], started_at=clock.now())
    days = await sql(recent_activity)()
    assert (len(days), days[0].day) == (30, date(2026, 2, 2))
    assert [day for day in days if any(day[1:])] == [
        (date(2026, 3, 2), 1, 0, 3, 0),
        (date(2026, 3, 3), 3, 2, 3, 1),
    ]

    await finish_games(regular)
    admin = AsyncClient()
    await admin.post("/admin/login/", admin_login)
    page = (await admin.get("/admin/")).text
    assert "3 Mar</th><td>3</td><td>2</td><td>4</td><td>1</td>" in page
    assert re.findall(r'height="([1-9]\d*)"><title>', page)[:2] == ["20", "60"]
    assert earlier_activity.cache.currsize == 29
    assert "/admin/leaderboards/group/" in page
    assert "/admin/auth/group/" not in page
