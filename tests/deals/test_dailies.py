import asyncio
from datetime import date, timedelta
from types import SimpleNamespace

import pytest

from games import clock
from games.deals.dailies import daily_for, find_or_make, parse_day, prepare_dailies
from games.models import Daily
from games.refusals import Refused
from games.runtime.solvers import DAILIES, SolverPool, past_dailies_pool
from games.runtime.sql import sql
from games.runtime.tasks import spawn
from games.solver.dealer import DailyDeal
from tests.support.decks import DEAD_END, EASY
from tests.support.in_process import IN_PROCESS, rows

pytestmark = IN_PROCESS

PAST_MONDAY = date(2026, 1, 5)
MONDAY, TUESDAY = date(2026, 3, 2), date(2026, 3, 3)


@pytest.fixture
def searches(monkeypatch):
    """Notes the weekday of each search. Those for past days go on until `may_end` is set."""
    searches = SimpleNamespace(weekdays=[], may_end=asyncio.Event(), past_days=True)

    async def search(pool, job, weekday, seed):
        searches.weekdays.append(weekday)
        if searches.past_days:
            await searches.may_end.wait()
        return DailyDeal(EASY, 100, 815)

    monkeypatch.setattr(SolverPool, "_run", search)
    return searches


async def ask(days_on, asker):
    """A request for a past day, once it has its place in the queue."""
    held = past_dailies_pool().places._held
    places = held.total()
    request = spawn(daily_for(PAST_MONDAY + timedelta(days_on), asker))
    while held.total() == places and not request.done():  # noqa: ASYNC110
        await asyncio.sleep(0.001)
    return request


async def test_today_and_tomorrow_are_dealt_while_past_days_fill_their_queue(searches):
    asked = [await ask(number, asker=number) for number in range(DAILIES.in_all)]
    with pytest.raises(Refused, match="busy with other players"):
        await daily_for(PAST_MONDAY - timedelta(1), "one more")
    searches.past_days = False
    await asyncio.wait_for(prepare_dailies(), 60)
    stored = await sql(set)(Daily.objects.values_list("day", flat=True))
    assert stored == {clock.today(), clock.today() + timedelta(1)}
    searches.may_end.set()
    await asyncio.gather(*asked)


async def test_askers_take_turns_and_share_the_search_for_one_day(searches):
    asked = [await ask(0, "keen"), await ask(1, "keen"), await ask(2, "other")]
    asked.append(spawn(daily_for(PAST_MONDAY, "friend")))
    searches.may_end.set()
    await asyncio.gather(*asked)
    assert searches.weekdays == [0, 2, 1]


async def test_nobody_is_refused_because_another_who_wanted_that_day_was_over_their_cap(searches):
    searches.may_end.set()
    places = past_dailies_pool().places
    with places.hold("keen"), places.hold("keen"):
        asked = (daily_for(PAST_MONDAY, asker) for asker in ("keen", "other"))
        refusal, daily = await asyncio.gather(*asked, return_exceptions=True)
    assert "what you asked before" in str(refusal)
    assert daily.day == PAST_MONDAY


async def test_a_stored_daily_stays_though_it_would_not_be_chosen_now(searches):
    searches.may_end.set()
    fields = {"deck": " ".join(DEAD_END), "win_rate": 0.0, "best_score": 615}
    days = [clock.today() + timedelta(ahead) for ahead in (-1, 0, 1)]
    for day in days:
        await sql(Daily.objects.create)(day=day, **fields)
    await prepare_dailies()
    assert [(await daily_for(day)).deck for day in days] == [fields["deck"]] * 3
    assert await sql(list)(Daily.objects.values(*fields)) == [fields] * 3
    assert searches.weekdays == []


async def test_the_deal_depends_on_the_secret_until_it_is_stored(settings):
    deck = (await daily_for(MONDAY)).deck
    settings.SECRET_KEY = "another secret"
    assert (await find_or_make(MONDAY)).deck == deck
    await sql(Daily.objects.all().delete)()
    both = await asyncio.gather(find_or_make(MONDAY), find_or_make(MONDAY))
    assert both[0].deck == both[1].deck != deck
    assert len(await rows(Daily.objects.all())) == 1


async def test_tomorrows_deal_is_stored_ahead_of_time():
    await prepare_dailies()
    assert await rows(Daily.objects.order_by("day").values_list("day", flat=True)) == [
        MONDAY,
        TUESDAY,
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("2026-03-03", "has not begun"), ("2025-12-31", "first daily"), ("3/2/26", "year-month-day")],
)
async def test_a_bad_day_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refused, match=cause):
        parse_day(text)
