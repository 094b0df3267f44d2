"""A match goes from round to round by the store's clock, with nobody connected."""

import asyncio
from contextlib import suppress

import pytest

from games import limits
from games.contests import dispatch, matches, reactions
from games.engine.rules import CLASSIC
from games.live.store import Agenda, StoreUnavailable
from games.models import Result
from games.players.merging import merge
from games.players.personal_data import delete_player
from games.races import lobby
from games.races.rematch import rematch
from games.refusals import Refused
from games.runtime.sql import sql
from leaderboards.moderation import set_result_hidden
from tests.support.contests import end_round, finish, next_round, room_of, shown, start_match
from tests.support.in_process import IN_PROCESS, new_player, play, post_json, settle, signed_in

pytestmark = IN_PROCESS


def table(race):
    return [(row["rank"], row["name"], row["points"]) for row in race["match"]["table"]]


def names(race):
    return sorted(each["name"] for each in race["entrants"])


async def test_rounds_follow_by_themselves_and_outlive_the_live_store(time, store, amira, kofi):
    code = await start_match(time, amira, kofi)
    await end_round(time, code, kofi, losers=[amira])
    time.advance(5.999)
    race = await shown(code)
    assert (race["code"], race["rematch"], race["match"]["over"]) == (code, None, False)
    assert table(race) == [(1, "Kofi", 2), (2, "Amira", 1)]
    with pytest.raises(Refused, match="starts by itself"):
        await rematch(code, amira.id)
    time.advance(0.001)
    race = await shown(code)
    assert (race["phase"], race["match"]["round"], race["match"]["code"]) == ("countdown", 2, code)
    assert [(each["ready"], each["wins"]) for each in race["entrants"]] == [(True, 0)] * 2
    assert (await room_of(race["code"])).deck != (await room_of(code)).deck
    time.advance(5)
    await end_round(time, code, amira, losers=[kofi])
    await next_round(time)
    await end_round(time, code, amira, kofi)
    final = await shown(code)
    assert (final["match"]["over"], table(final)) == (True, [(1, "Amira", 5), (2, "Kofi", 4)])

    time.advance(3601)
    assert (await shown(code))["match"] == final["match"]
    assert await store.count(Agenda.DEADLINES) == 0
    again = await shown(await rematch(final["code"], amira.id))
    assert (again["match"]["round"], again["match"]["rounds"]) == (1, 3)
    assert (again["entrants"][0]["wins"], table(again)) == (1, [(1, "Amira", 0)])


async def test_a_tie_goes_to_the_lower_time_and_giving_up_saves_none(time, amira, kofi):
    code = await start_match(time, amira, kofi)
    await end_round(time, code, amira, losers=[kofi])
    await next_round(time)
    await end_round(time, code, kofi, amira)
    race = await shown(code)
    assert table(race) == [(1, "Amira", 3), (2, "Kofi", 3)]
    assert [row["time_ms"] for row in race["match"]["table"]] == [2000 + 3000, 600_000 + 2000]


@pytest.mark.parametrize("rounds", [1, 3])
async def test_the_last_call_comes_in_a_match_when_half_have_cleared(time, amira, kofi, rounds):
    slow = [await new_player(), await new_player()]
    code = await start_match(time, amira, kofi, *slow, rounds=rounds)
    game = (await room_of(code)).entrant_of(slow[0].id).game

    async def play_on(seconds):
        time.advance(seconds)
        await play(game, ["draw"])
        return await shown(code)

    await finish(code, amira)
    assert (await play_on(2))["last_call_at"] is None
    await finish(code, kofi)
    assert (await play_on(2))["last_call_at"] == (time.ms + 60_000 if rounds > 1 else None)
    assert (await play_on(58))["phase"] == "running"
    assert (await play_on(2))["phase"] == ("over" if rounds > 1 else "running")


async def test_a_hold_lasts_until_the_host_or_a_stand_in_lets_go(time, amira, kofi):
    code = await start_match(time, amira, kofi)
    with pytest.raises(Refused, match="Only the host"):
        await matches.hold(code, kofi.id, True)
    await matches.hold(code, amira.id, True)
    await end_round(time, code, amira, kofi)
    time.advance(600)
    assert (await shown(code))["match"]["round"] == 1
    await matches.hold(code, kofi.id, False)
    race = await shown(code)
    assert (race["match"]["round"], race["match"]["held"]) == (2, False)


async def test_a_hold_that_is_forgotten_runs_out(time, amira, kofi):
    code = await start_match(time, amira, kofi)
    await end_round(time, code, amira, kofi)
    await matches.hold(code, amira.id, True)
    time.advance(30 * 60 - 1)
    assert (await shown(code))["match"]["round"] == 1
    time.advance(1)
    assert (await shown(code))["match"]["round"] == 2


@pytest.mark.parametrize("seconds", [None, 1, 7])
async def test_a_latecomer_is_seated_from_the_round_its_break_or_the_countdown(
    time, amira, kofi, noor, seconds
):
    code = await start_match(time, amira, kofi)
    if seconds is None:
        await matches.join(code, noor.id)
    await end_round(time, code, amira, kofi)
    time.advance(seconds or 6)
    await settle()
    await asyncio.gather(matches.join(code, noor.id), matches.join(code, noor.id))
    await next_round(time)
    await end_round(time, code, noor, amira, kofi)
    assert table(await shown(code)) == [(1, "Amira", 4), (2, "Noor", 3), (3, "Kofi", 2)]


@pytest.mark.parametrize("step", ["room_after", "create_room", "change_room"])
async def test_a_worker_that_dies_opening_a_round_leaves_it_to_the_next(
    time, monkeypatch, amira, kofi, noor, step
):
    code = await start_match(time, amira, kofi)
    await end_round(time, code, amira, kofi)
    real = getattr(matches, step)

    async def die_after(*arguments):
        await real(*arguments)
        raise StoreUnavailable("killed")

    time.advance(6)
    with monkeypatch.context() as patch:
        patch.setattr(matches, step, die_after)
        await settle()
    assert (await room_of(code)).rematch is None
    with pytest.raises(Refused, match="already starting"):
        await matches.hold(code, amira.id, True)
    both = (dispatch.attend_to_deadline(code) for _ in range(2))
    await asyncio.gather(matches.join(code, noor.id), *both)
    race = await shown(code)
    assert (race["match"]["round"], names(race)) == (2, ["Amira", "Kofi", "Noor"])


async def test_those_who_leave_or_are_removed_deleted_or_merged_lose_their_seat(time, amira, kofi):
    left, back, removed, deleted, twin = guests = [await new_player(name) for name in "LBRDT"]
    code = await start_match(time, amira, kofi, *guests)
    await end_round(time, code, amira, losers=[kofi, *guests])
    for player in (left, back):
        await dispatch.leave(code, player.id)
    await matches.join(code, back.id)
    await lobby.remove(code, amira.id, (await room_of(code)).entrant_of(removed.id).seat)
    may_leave = ["leave" in (await shown(code, each))["actions"] for each in (left, back, removed)]
    assert may_leave == [False, True, False]
    await sql(delete_player)(deleted.id)
    await sql(merge)(kofi.id, twin.id)
    await next_round(time)
    race = await shown(code)
    assert names(race) == ["Amira", "B", "Kofi"]
    assert (2, "L", 1) in table(race)
    with pytest.raises(Refused, match="removed you"):
        await matches.join(code, removed.id)
    await lobby.readmit(race["code"], amira.id, removed.tag)
    await matches.join(code, removed.id)
    assert (await shown(code, removed))["waiting"]


async def test_a_match_that_too_few_are_left_in_is_over(time, amira, kofi):
    code = await start_match(time, amira, kofi)
    await dispatch.leave(code, amira.id)
    await end_round(time, code, amira, kofi)
    await next_round(time)
    race = await shown(code)
    assert (race["code"], race["match"]["over"], race["actions"]) == (code, True, ["rematch"])
    assert (await room_of(code)).archived
    assert table(race) == [(1, "Kofi", 1), (2, "Amira", 2)]
    again = await shown(await rematch(code, kofi.id))
    assert (again["match"]["rounds"], again["entrants"][0]["wins"]) == (3, 1)


async def test_a_player_who_came_back_as_another_and_merged_has_that_seat(time, amira, kofi, noor):
    code, phone = await start_match(time, amira, kofi, noor), await new_player()
    await dispatch.leave(code, noor.id)
    await matches.join(code, phone.id)
    await end_round(time, code, amira, kofi, noor)
    await next_round(time)
    await sql(merge)(noor.id, phone.id)
    assert (await shown(code, noor))["game"] == (await shown(code, phone))["game"] is not None


async def test_a_hidden_result_earns_no_points_and_gives_none(time, amira, kofi, noor):
    code = await start_match(time, amira, kofi, noor)
    await end_round(time, code, amira, kofi, noor)
    await next_round(time)
    await sql(lambda: set_result_hidden(Result.objects.get(player=kofi), True))()
    assert table(await shown(code)) == [(1, "Amira", 2), (2, "Noor", 1), (3, "Kofi", 0)]


async def test_the_host_picks_one_three_or_five_rounds_and_everyone_is_asked_again(amira, kofi):
    code = (await lobby.open_room(amira.id, CLASSIC)).code
    await lobby.join(code, kofi.id)
    await lobby.set_ready(code, kofi.id, True)
    for rounds in (0, 2, 7):
        with pytest.raises(Refused, match="1, 3 or 5"):
            await lobby.configure(code, amira.id, rounds=rounds)
    await lobby.configure(code, amira.id, rounds=5)
    assert [each["ready"] for each in (await shown(code))["entrants"]] == [False, False]


async def test_only_a_racer_who_is_done_reacts_and_only_briefly(time, settings, amira, kofi, noor):
    settings.RATE_LIMITS = True
    code = await start_match(time, amira, kofi)
    await finish(code, amira)
    for player, reaction, fault in (
        (amira, "hello", "must be one of"),
        (kofi, "wow", "when your game is over"),
        (noor, "wow", "Only racers"),
    ):
        with pytest.raises(Refused, match=fault):
            await reactions.react(code, player.id, reaction)
    for reaction in ("wow", "so_close"):
        await reactions.react(code, amira.id, reaction)
    assert (await shown(code))["reactions"] == [{"seat": 1, "reaction": "so_close"}]
    time.advance(5)
    assert (await shown(code))["reactions"] == []
    sent = 2
    with suppress(Refused):
        while sent <= limits.REACTIONS.times:
            await reactions.react(code, amira.id, "wow")
            sent += 1
    assert sent == limits.REACTIONS.times


async def test_the_home_page_and_the_first_link_lead_to_the_present_round(time, amira, kofi):
    code, browser = await start_match(time, amira, kofi), signed_in(kofi)
    await post_json(browser, f"/api/races/{code}/join")
    await end_round(time, code, amira, kofi)
    assert "Back to your race" in (await browser.get("/")).text
    await next_round(time)
    second = f"/race/{(await shown(code))['code']}"
    assert (await browser.get(f"/race/{code}"))["Location"] == second
    assert second in (await browser.get("/")).text
    await dispatch.leave(second[-6:], kofi.id)
    assert "Back to your race" not in (await browser.get("/")).text
