import asyncio
from datetime import date

import pytest

from games import clock
from games.live.store import Agenda
from games.models import Result
from games.play.attempts import start_attempt, start_unranked
from games.play.loading import load_game
from games.play.terms import game_key
from games.refusals import Reason, Refused
from games.runtime.sql import sql
from leaderboards.streaks import streaks_of
from tests.support.decks import winning_line
from tests.support.in_process import IN_PROCESS, new_player, play, rows, settle, win, win_daily

pytestmark = IN_PROCESS

MONDAY, TUESDAY = date(2026, 3, 2), date(2026, 3, 3)


async def test_everyone_gets_one_winnable_deal_and_one_attempt(store):
    first, second = await new_player(), await new_player()
    (attempt,) = set(await asyncio.gather(*(start_attempt(first.id) for _ in range(5))))
    deck = (await load_game(attempt)).terms.cards
    assert (await load_game(await start_attempt(second.id))).terms.cards == deck
    assert winning_line(deck)
    assert await store.count(Agenda.DEADLINES) == 2


async def test_a_game_begun_before_midnight_belongs_to_that_day(time):
    time.set("2026-03-02T23:59")
    player = await new_player()
    game_id = await win_daily(player, time, seconds=120)
    assert await rows(Result.objects.values_list("day", "ranked")) == [(MONDAY, True)]
    fresh = await load_game(await start_attempt(player.id))
    assert (fresh.terms.id != game_id, fresh.terms.day, fresh.version) == (True, TUESDAY, 0)


@pytest.mark.parametrize("sweeper_is_first", [True, False])
async def test_an_attempt_closes_with_its_score_an_hour_after_its_day(time, sweeper_is_first):
    game_id = await start_attempt((await new_player()).id)
    line = winning_line((await load_game(game_id)).terms.cards)
    time.set("2026-03-03T00:59:59")
    score = (await play(game_id, line[:-1])).score
    time.advance(1)
    if sweeper_is_first:
        await settle()
    with pytest.raises(Refused):
        await play(game_id, line[-1:])
    await settle()
    assert await rows(Result.objects.values_list("status", "score", "ranked")) == [
        ("finished", score, True)
    ]


@pytest.mark.parametrize(("seconds", "is_ranked"), [(14.999, False), (15, True)])
async def test_a_clear_faster_than_a_person_is_kept_but_not_ranked(time, seconds, is_ranked):
    await win_daily(await new_player(), time, seconds)
    (result,) = await rows(Result.objects.all())
    assert (result.status, result.ranked, result.too_fast) == ("won", is_ranked, not is_ranked)


async def test_a_repeat_is_unranked_and_never_a_rehearsal(time):
    player = await new_player()
    for _before_and_during in range(2):
        with pytest.raises(Refused) as caught:
            await start_unranked(player.id, MONDAY)
        assert caught.value.reason is Reason.NOT_OVER
        attempt = await start_attempt(player.id)
    await play(attempt, ["finish"])
    repeat = await start_unranked(player.id, MONDAY)
    time.advance(60)
    await win(repeat.id)
    await settle()
    assert await rows(Result.objects.filter(ranked=True).values_list("score")) == [(0,)]


async def test_a_lost_attempt_is_dealt_again_on_the_same_clock(store, time):
    player = await new_player()
    await store.delete(game_key(await start_attempt(player.id)))
    time.advance(100)
    await win_daily(player, time, seconds=20)
    assert await rows(Result.objects.values_list("time_ms", "ranked")) == [(120_000, True)]


async def test_a_streak_follows_days_and_not_hours(time):
    player = await new_player()
    for moment in ("02T23:58", "03T00:00", "04T23:00"):
        time.set(f"2026-03-{moment}")
        await win_daily(player, time)
    time.set("2026-03-05T23:59")
    assert await sql(streaks_of)(player.id, clock.today()) == (3, 3)
    time.set("2026-03-06T00:00")
    assert await sql(streaks_of)(player.id, clock.today()) == (0, 3)
    await win_daily(player, time)
    assert await sql(streaks_of)(player.id, clock.today()) == (1, 3)
