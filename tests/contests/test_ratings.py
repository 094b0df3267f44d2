"""Ratings, their board and "My races", through crashes, hiding, merges and deletions."""

import json

import pytest

from games.contests import history, matches
from games.jobs.retention import prune
from games.live.store import Agenda, StoreUnavailable
from games.models import Player, Result
from games.players.merging import merge
from games.players.personal_data import delete_player
from games.races import finishing
from games.races.room_codes import room_key
from games.runtime.sql import sql
from leaderboards import groups, rows
from leaderboards.models import Tally
from leaderboards.moderation import set_result_hidden
from tests.leaderboards.test_moderation import hide
from tests.support.contests import duel, end_round, next_round, shown, start_match
from tests.support.in_process import IN_PROCESS, new_player, settle, signed_in

pytestmark = IN_PROCESS


async def get(player, path):
    return (await signed_in(player).get(path)).json()


async def ratings(*players):
    return [(await get(player, "/api/me"))["rating"] for player in players]


async def board(player, query=""):
    page = await get(player, f"/api/leaderboard/rating{query}")
    assert page["total"] == len(page["entries"])
    return [(each["name"], each["played"], each["cleared"]) for each in page["entries"]]


@pytest.fixture
async def five_duels(time, amira, kofi, noor):
    """Amira beats Kofi four times, and then Noor."""
    for loser in (kofi, kofi, kofi, kofi, noor):
        assert await board(amira) == []
        await duel(time, amira, loser)


async def test_a_duel_is_rated_once_whenever_its_worker_dies(time, store, monkeypatch, amira, kofi):
    def die(*_):
        raise StoreUnavailable("killed")

    with monkeypatch.context() as patch:
        patch.setattr(rows, "_replace", die)  # The last step of the transaction.
        code = await duel(time, amira, kofi)
    assert await ratings(amira, kofi) == [None, None]
    with monkeypatch.context() as patch:
        patch.setattr(finishing, "change_room", die)  # Just after it.
        time.advance(5)
        await settle()
    assert await store.scheduled(Agenda.RESULTS) == [room_key(code)]
    time.advance(5)
    changes = (await shown(code))["duel"]["changes"]
    assert sorted((each["rating"], each["change"]) for each in changes) == [
        (1395, -105),
        (1605, 105),
    ]
    assert await ratings(amira, kofi) == [1605, 1395]
    assert await store.scheduled(Agenda.RESULTS) == []


async def test_one_opponent_gives_at_most_200_in_a_day(time, amira, kofi):
    for _ in range(4):
        code = await duel(time, amira, kofi)
    assert await ratings(amira) == [1700]
    race = await shown(code, amira)
    assert {"seat": race["seat"], "rating": 1700, "change": 0, "limited": True} in race["duel"][
        "changes"
    ]
    time.advance(24 * 3600)
    await duel(time, amira, kofi)
    assert (await ratings(amira))[0] > 1700


@pytest.mark.usefixtures("five_duels")
async def test_the_board_lists_five_duels_for_everyone_or_a_group(time, amira, kofi, noor):
    await duel(time, kofi, noor)
    assert await board(noor) == [("Amira", 5, 5), ("Kofi", 5, 1)]
    group = await sql(groups.create_group)(kofi, "Club")
    assert await board(kofi, f"?group={group.id}") == [("Kofi", 5, 1)]
    (rating,), browser = await ratings(amira), signed_in(amira)
    header, first, _ = (await browser.get("/api/leaderboard/rating.csv")).text.splitlines()
    assert (header.rsplit(",", 1)[1], first.rsplit(",", 1)[1]) == ('"rating"', str(rating))
    assert f"<b>{rating}</b>" in (await browser.get("/leaderboard?board=rating")).text
    exported = json.loads((await browser.get("/me/data")).text)
    assert (round(exported["rating"]["mu"]), len(exported["duels"])) == (rating, 5)

    time.advance(500 * 24 * 3600)
    await sql(prune)()
    assert await sql(lambda: {each.name for each in Player.objects.all()})() == {"Amira", "Kofi"}


@pytest.mark.usefixtures("five_duels")
async def test_the_operator_hides_a_rating_or_voids_a_duel(amira, kofi, noor):
    before = await ratings(amira, kofi, noor)
    await hide("Amira", "--rating")
    assert await board(kofi) == []
    assert "has hidden your rating" in (await signed_in(amira).get("/me/races")).text
    await hide("Amira", "--rating", "--undo")
    last = await sql(Result.objects.filter(player=amira).latest)("started_at")
    await sql(set_result_hidden)(last, True)
    assert (await board(kofi), await ratings(amira, kofi, noor)) == ([], [1700, before[1], None])
    await sql(set_result_hidden)(last, False)
    assert (await board(kofi), await ratings(amira, kofi, noor)) == ([("Amira", 5, 5)], before)


@pytest.mark.usefixtures("five_duels")
async def test_a_merge_keeps_the_longer_rating_less_the_duels_between_the_two(
    time, amira, kofi, noor
):
    before, phone = await ratings(amira), await new_player("Phone")
    await duel(time, phone, noor)
    await sql(merge)(phone.id, amira.id)
    assert (await ratings(phone), await board(noor)) == (before, [("Phone", 5, 5)])
    await duel(time, window := await new_player(), noor)
    await sql(merge)(phone.id, window.id)
    assert (await ratings(phone), (await get(phone, "/api/me/races"))["total"]) == (before, 7)
    await hide("Phone", "--rating")
    await sql(merge)(kofi.id, phone.id)
    assert await ratings(kofi) == [1605]
    assert "has hidden your rating" in (await signed_in(kofi).get("/me/races")).text


@pytest.mark.usefixtures("five_duels")
async def test_a_deletion_takes_only_the_players_own_rating(amira, kofi):
    before = await ratings(kofi)
    await sql(delete_player)(amira.id)
    assert (await board(kofi), await ratings(kofi)) == ([], before)
    assert not await sql(Tally.objects.exclude(players=0).exists)()
    assert "Former player" in (await signed_in(kofi).get("/me/races")).text


async def test_my_races_lists_a_match_once_hosted_ones_too(time, monkeypatch, amira, kofi, noor):
    match = await start_match(time, amira, kofi)
    await matches.join(match, noor.id)
    for winners in ((kofi, amira), (amira, kofi, noor), (amira, noor, kofi)):
        await end_round(time, match, *winners)
        await next_round(time)
    lesson = await start_match(time, amira, kofi, noor, rounds=1, classroom=True)
    await end_round(time, lesson, kofi, noor)
    rated = await duel(time, kofi, amira)

    own = await get(amira, "/api/me/races")
    fields = "code", "kind", "rank", "racers", "hosted", "rating_change"
    assert [tuple(map(each.get, fields)) for each in own["races"]] == [
        (rated, "duel", 2, 2, False, -105),
        (lesson, "classroom", None, 2, True, None),
        (match, "friends", 1, 3, True, None),
    ]
    records = [(each["name"], each["won"], each["lost"]) for each in own["friends"]]
    assert records == [("Kofi", 2, 1), ("Noor", 2, 0)]

    monkeypatch.setattr(history, "PAGE_SIZE", 1)
    await sql(merge)((phone := await new_player()).id, noor.id)
    second = await get(phone, "/api/me/races?page=2")
    assert (second["pages"], second["races"][0]["code"], second["races"][0]["rank"]) == (
        2,
        match,
        3,
    )
    for page in ("3", "0", "x"):
        assert (await get(phone, f"/api/me/races?page={page}"))["error"] == "bad_option"
