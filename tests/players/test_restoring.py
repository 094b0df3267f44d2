"""Entering a code on a device that already has a player."""

import pytest
from django.utils.html import strip_tags

from games.engine.rules import CLASSIC
from games.models import Player
from games.play.attempts import start_attempt
from games.players import access_codes
from games.races import lobby
from games.runtime.sql import sql
from leaderboards import groups
from tests.support.in_process import (
    IN_PROCESS,
    new_player,
    play,
    post_json,
    rows,
    settle,
    signed_in,
    win_daily,
)

pytestmark = IN_PROCESS


@pytest.fixture
async def pair():
    return await new_player("Amira"), await new_player("Kofi")


async def test_a_code_merges_nobody_unless_asked(pair):
    pupil, before = pair
    browser = signed_in(before)
    assert " checked" not in (await browser.get("/me/restore")).text
    await browser.post("/me/restore", {"code": await sql(access_codes.recovery_code)(pupil)})
    assert (await browser.get("/api/me")).json()["name"] == "Amira"
    assert await rows(Player.objects.exclude(merged_into=None)) == []


async def test_a_merge_lists_what_it_will_change_and_waits_for_a_yes(pair, time):
    kept, absorbed = pair
    await win_daily(kept, time)
    time.advance(24 * 3600)
    await play(await start_attempt(absorbed.id), ["finish"])
    await settle()
    time.advance(1)
    await win_daily(kept, time)
    await sql(groups.create_group)(absorbed, "Class 4B")
    browser, own = signed_in(absorbed), signed_in(kept)
    score = (await own.get("/api/leaderboard/daily")).json()["you"]["score"]
    form = {"code": await sql(access_codes.issue_transfer_code)(kept), "merge": "on"}

    for stale in ({}, {"confirmed_for": kept.tag}):
        listed = strip_tags((await browser.post("/me/restore", form | stale)).text)
        for words in (
            "1 game moves to Amira",
            f"Daily #62: a score of {score} stops counting.",
            "The attempt begun first counts instead, with 0.",
            "Your streak goes from 2 to 1.",
            "Amira takes over the running of the group Class 4B",
            "Every other device and code of Kofi will play as Amira",
        ):
            assert words in listed
        assert (await browser.get("/api/me")).json()["name"] == "Kofi"
        assert (await own.get("/api/leaderboard/daily")).json()["you"]["score"] == score

    await browser.post("/me/restore", form | {"confirmed_for": absorbed.tag})
    assert (await browser.get("/api/me")).json()["name"] == "Amira"
    assert (await own.get("/api/leaderboard/daily")).json()["you"]["score"] == 0


async def test_a_merge_also_lists_what_the_absorbed_player_loses(pair, time):
    kept, absorbed = pair
    group = await sql(groups.create_group)(absorbed, "Class 4B")
    await sql(groups.join_group)(group, kept)
    await start_attempt(kept.id)
    time.advance(1)
    won = await win_daily(absorbed, time)
    browser = signed_in(absorbed)
    form = {"code": await sql(access_codes.recovery_code)(kept), "merge": "on"}
    listed = strip_tags((await browser.post("/me/restore", form)).text)
    for words in ("no ranked score so far", "streak goes from 1 to 0", "takes over the running"):
        assert words in listed
    await browser.post("/me/restore", form | {"confirmed_for": absorbed.tag})
    assert "This game is not ranked" in (await browser.get(f"/games/{won}/result")).text


async def test_a_merged_player_keeps_their_seat_and_their_room(pair, time):
    kept, absorbed = pair
    browser, guest = signed_in(absorbed), await new_player()
    code = (await post_json(browser, "/api/races")).json()["code"]
    await lobby.join(code, guest.id)
    form = {"code": await sql(access_codes.recovery_code)(kept), "merge": "on"}
    await browser.post("/me/restore", form | {"confirmed_for": absorbed.tag})

    assert "Back to your race" in (await browser.get("/")).text
    for device in (browser, signed_in(kept)):
        race = (await post_json(device, f"/api/races/{code}/join")).json()
        assert (race["seat"], race["hosting"], race["standing_in"]) == (1, True, False)
        assert [each["name"] for each in race["entrants"]] == ["Amira", guest.name]
    await lobby.set_ready(code, guest.id, True)
    await post_json(browser, f"/api/races/{code}/start")
    time.advance(5)
    moved = await post_json(browser, f"/api/games/{race['game']}/moves", version=0, moves=["draw"])
    assert moved.status_code == 200


@pytest.mark.parametrize("merges", [True, False])
async def test_a_seat_that_nobody_would_answer_for_is_given_up(pair, merges):
    kept, present = pair
    code, browser = (await lobby.open_room(kept.id, CLASSIC)).code, signed_in(present)
    await post_json(browser, f"/api/races/{code}/join")
    assert "also leave the race lobby" in (await browser.get("/me/restore")).text
    form = {"code": await sql(access_codes.recovery_code)(kept), "confirmed_for": present.tag}
    await browser.post("/me/restore", form | {"merge": merges})
    race = (await browser.get(f"/api/races/{code}")).json()
    assert (race["seat"], len(race["entrants"])) == (1, 1)
