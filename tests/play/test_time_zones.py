"""The daily in a site's own time zone, and through a change of zone."""

import re
from datetime import date, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo, available_timezones

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games import clock
from games.coaching.withholding import withheld
from games.days import Calendar
from games.deals import dailies
from games.deals.zones import adopt_zone
from games.engine.deals import pyramid_ranks
from games.models import Daily, Result
from games.play.attempts import start_attempt, start_unranked
from games.play.loading import load_game
from games.refusals import Refused
from games.runtime.sql import sql
from leaderboards.models import BoardRow
from leaderboards.streaks import streaks_of
from tests.support.decks import EASY, EASY_LINE
from tests.support.in_process import (
    IN_PROCESS,
    new_player,
    play,
    post_json,
    rows,
    settle,
    signed_in,
)

DAY = timedelta(days=1)
EAST, WEST = "Pacific/Kiritimati", "Pacific/Pago_Pago"


def march(day):
    return date(2026, 3, day)


def calendar_in(zone):
    return Calendar([(0, ZoneInfo(zone))])


@pytest.mark.parametrize(
    ("zone", "day", "hours"),
    [
        ("Europe/Berlin", "2026-03-29", 23),
        ("Europe/Berlin", "2026-10-25", 25),
        ("America/Havana", "2026-03-08", 23),  # It begins at 01:00.
        ("America/Havana", "2026-11-01", 25),  # It has two midnights.
        ("America/Santiago", "2026-04-04", 25),  # Its last hour comes twice.
        ("Australia/Lord_Howe", "2026-10-04", 23.5),
    ],
)
def test_a_day_is_as_long_as_the_clocks_make_it(zone, day, hours):
    calendar, day = calendar_in(zone), date.fromisoformat(day)
    start, end = calendar.ends_at(day - DAY), calendar.ends_at(day)
    assert (end - start) / clock.HOUR == hours
    assert {calendar.day_at(ms) for ms in range(start, end, clock.MINUTE)} == {day}
    assert (calendar.day_at(start - 1), calendar.day_at(end)) == (day - DAY, day + DAY)


_zones = st.sampled_from([EAST, WEST, "UTC"]) | st.sampled_from(sorted(available_timezones()))


@given(st.lists(st.tuples(st.integers(0, 30 * clock.HOUR), _zones), min_size=1, max_size=6))
def test_no_changes_of_zone_turn_the_date_back_reopen_a_day_or_end_one_early(steps):
    now, changes = Calendar().ends_at(march(6)), []
    for wait, zone in steps:
        now += wait
        before = Calendar(changes)
        changes.append((now, ZoneInfo(zone)))
        after, today = Calendar(changes), before.day_at(now)
        dates = [after.day_at(now + hours * clock.HOUR) for hours in range(-60, 60)]
        assert all(earlier <= later for earlier, later in pairwise(dates))
        assert after.ends_at(today) >= before.ends_at(today)
        assert after.ends_at(after.day_at(now)) > now
        for past in (today - DAY, today - 2 * DAY):
            assert after.ends_at(past) == before.ends_at(past)
        later = now + 3 * clock.DAY
        assert after.day_at(later) == clock.to_datetime(later).astimezone(after.zone).date()


class TestOnASite:
    pytestmark = IN_PROCESS

    @pytest.fixture(autouse=True)
    async def _dailies(self, store, transactional_db):
        deal = {"deck": " ".join(EASY), "win_rate": 60, "best_score": 815}
        # Only the 3rd has its deck's pattern, so only it is withheld.
        await sql(Daily.objects.bulk_create)(
            Daily(march(day), pyramid_ranks=pyramid_ranks(EASY) if day == 3 else "A" * 28, **deal)
            for day in range(1, 9)
        )
        yield
        clock.follow(Calendar())

    @pytest.fixture
    def move_to(self, settings):
        async def move(zone):
            settings.SITE_ZONE = ZoneInfo(zone)
            await sql(adopt_zone)()

        return move

    @pytest.fixture
    def clear(self, time):
        async def clear(game_id):
            time.advance(60)
            await play(game_id, EASY_LINE)
            await settle()

        return clear

    async def test_everything_follows_the_zone(self, time, move_to, clear):
        time.set("2026-03-02T03:00")
        await move_to("America/Los_Angeles")  # With no player yet, the date may go back.
        browser = signed_in(player := await new_player())
        await clear(await start_attempt(player.id))
        home = (await browser.get("/")).text
        assert "Sunday 1 March" in home
        assert "midnight Los Angeles time" in home
        assert f'data-countdown="{5 * clock.HOUR - clock.MINUTE}"' in home
        for board, first_day in (("daily", "03-01"), ("week", "02-23"), ("month", "03-01")):
            page = (await browser.get(f"/api/leaderboard/{board}")).json()
            assert (page["day"], page["total"]) == (f"2026-{first_day}", 1)
        assert "midnight Los Angeles" in (await browser.get("/daily/2026-03-02")).text
        practice = await post_json(browser, "/api/games", deck=" ".join(EASY))
        await clear(practice.json()["id"])
        assert re.findall(r"<small>(\d+ Mar)", (await browser.get("/me")).text) == ["1 Mar"] * 2
        time.set("2026-03-04T08:59:59")
        assert await withheld(EASY, None)
        time.advance(1)
        assert not await withheld(EASY, None)

    async def test_going_east_over_a_whole_day_loses_nothing(self, time, move_to, clear):
        await move_to(WEST)
        midway, yet_to_play = await new_player(), await new_player()
        for player in (midway, yet_to_play):
            await clear(await start_attempt(player.id))
        time.set("2026-03-04T10:30")
        begun = await start_attempt(midway.id)
        await move_to(EAST)
        assert clock.today() == march(5)
        assert await withheld(EASY, None)
        assert "Continue Daily #62" in (await signed_in(midway).get("/")).text
        await clear(begun)
        assert await start_attempt(midway.id, march(3)) == begun

        browser = signed_in(yet_to_play)
        assert await sql(streaks_of)(yet_to_play.id, clock.today()) == (1, 1)
        assert "Daily #62 is still open" in (await browser.get("/")).text
        assert 'name="ranked"' in (await browser.get("/daily/2026-03-03")).text
        assert (await browser.post("/daily/2026-03-03")).status_code == 409  # No rehearsal.
        await clear((await browser.post("/daily/2026-03-03", {"ranked": ""})).url.split("/")[-1])

        await clear(await start_attempt(midway.id))
        time.set("2026-03-05T10:00")
        for player in (midway, yet_to_play):
            await clear(await start_attempt(player.id))
        assert await sql(streaks_of)(midway.id, clock.today()) == (4, 4)
        assert await sql(streaks_of)(yet_to_play.id, clock.today()) == (3, 3)
        streaks = BoardRow.objects.filter(board="streaks").order_by("score")
        assert await rows(streaks.values_list("score", flat=True)) == [3, 4]
        assert await sql(streaks_of)(midway.id, march(8)) == (0, 4)
        with pytest.raises(Refused, match="That day is over"):
            await start_attempt((await new_player()).id, march(3))

    async def test_going_west_holds_the_date_until_the_zone_catches_up(self, time, move_to, clear):
        await move_to(EAST)
        player, newcomer = await new_player(), await new_player()
        time.set("2026-03-02T11:30")
        begun = await start_attempt(player.id)
        await move_to(WEST)
        await clear(begun)
        assert await rows(Result.objects.values_list("day", "ranked")) == [(march(3), True)]
        assert await start_unranked(newcomer.id, march(2))
        for asked in (march(2), march(1)):
            with pytest.raises(Refused, match="That day is over"):
                await start_attempt(newcomer.id, asked)
        assert "The next daily comes on 4 March" in (await signed_in(player).get("/")).text
        time.set("2026-03-04T10:59:59")
        assert await start_attempt(player.id) == begun
        assert await start_attempt(player.id, march(4)) == begun
        assert await withheld(EASY, None)
        time.advance(1)
        await clear(await start_attempt(player.id))
        assert await sql(streaks_of)(player.id, clock.today()) == (2, 2)

    async def test_a_worker_with_an_old_calendar_decides_by_the_new(self, time, move_to, clear):
        player, streaky = await new_player(), await new_player()
        await clear(await start_attempt(streaky.id))
        time.set("2026-03-03T20:00")
        for zone in (EAST, WEST):
            await move_to(zone)
        time.set("2026-03-05T02:00")
        await sql(Daily.objects.filter(day=march(4)).update)(pyramid_ranks=pyramid_ranks(EASY))
        clock.follow(Calendar())
        assert await withheld(EASY, None)
        clock.follow(Calendar())
        with pytest.raises(Refused, match="ranked attempt"):
            await start_unranked(player.id, march(4))
        clock.follow(Calendar())
        terms = (await load_game(await start_attempt(streaky.id))).terms
        assert (terms.day, terms.closes_at) == (march(4), dailies.closes_at(march(4)))
        clock.follow(Calendar())
        await clear(terms.id)
        assert await rows(BoardRow.objects.filter(board="streaks").values_list("score")) == [(2,)]
