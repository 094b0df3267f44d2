"""A classroom: its names, its door and its report."""

import csv
import io
from dataclasses import replace

import pytest

from games.contests import matches, reactions
from games.engine.rules import CLASSIC
from games.models import ArchivedRace
from games.players.merging import merge
from games.players.personal_data import delete_player, export_player
from games.races import aliases, lobby, seating
from games.races.rematch import rematch
from games.races.room import Entrant
from games.refusals import Refused
from games.runtime.sql import sql
from tests.races.test_room import EMPTY
from tests.support.contests import end_round, finish, next_round, room_of, shown, start_match
from tests.support.in_process import IN_PROCESS, new_player, post_json, rows, settle, signed_in

pytestmark = IN_PROCESS


@pytest.fixture
async def teacher(store):
    return await new_player("Teacher")


@pytest.fixture
async def code(teacher, amira, kofi):
    """Amira came before the switch, and Kofi after it."""
    code = (await lobby.open_room(teacher.id, CLASSIC)).code
    await lobby.join(code, amira.id)
    await lobby.configure(code, teacher.id, classroom=True)
    await lobby.join(code, kofi.id)
    return code


def test_it_seats_a_hundred_under_names_that_all_differ():
    room = replace(EMPTY, classroom=True, auto_start=False)
    for player in range(2, 102):
        room = aliases.with_aliases(seating.seat(room, Entrant(player=player, game="g"), 0))
    assert len(set(room.aliases.values())) == 100
    with pytest.raises(Refused, match="All 100 seats"):
        seating.seat(room, Entrant(player=102, game="g"), 0)
    with pytest.raises(Refused, match="Only a classroom"):
        seating.reconfigure(room, replace(room, classroom=False), 0)


def test_it_does_not_remember_passers_by_without_end():
    passers_by = {str(player): f"Name {player}" for player in range(2, 400)}
    room = replace(EMPTY, classroom=True, aliases=passers_by, waiting=(7,))
    assert aliases.with_aliases(room).aliases == {"7": "Name 7"}


async def test_one_switch_unseats_the_host_names_the_pupils_and_needs_no_ready(code, teacher, kofi):
    await lobby.set_ready(code, kofi.id, False)
    race = await shown(code, kofi)
    assert (race["phase"], race["actions"]) == ("lobby", ["leave"])
    assert [each["ready"] for each in race["entrants"]] == [True, True]
    assert {each["name"] for each in race["entrants"]}.isdisjoint({"Amira", "Kofi", "Teacher"})
    with pytest.raises(Refused, match="only when its host says so"):
        await lobby.configure(code, teacher.id, auto_start=True)
    await lobby.configure(code, teacher.id, classroom=False)
    entrants = (await shown(code))["entrants"]
    assert [(e["name"], e["ready"]) for e in entrants] == [("Amira", False), ("Kofi", False)]


async def test_no_pupil_gets_the_hosts_powers_or_another_name(code, teacher, kofi, time):
    alias = (await shown(code, kofi))["alias"]
    time.advance(3600)
    await post_json(signed_in(kofi), "/api/me", name="Chosen")
    await lobby.leave(code, kofi.id, keep_hosting=False)
    await lobby.join(code, kofi.id)
    for attempt in (lobby.rename_pupil(code, kofi.id, 2, "Me"), lobby.start(code, kofi.id)):
        with pytest.raises(Refused, match="Only the host"):
            await attempt
    assert (await shown(code))["entrants"][1]["name"] == alias


async def test_a_stand_in_cannot_open_one_and_a_plain_room_has_none_of_its_powers(
    time, amira, kofi
):
    code = (await lobby.open_room(amira.id, CLASSIC)).code
    await lobby.join(code, kofi.id)
    time.advance(60)
    for attempt, fault in (
        (lobby.configure(code, kofi.id, classroom=True), "standing in"),
        (lobby.lock(code, amira.id, True), "Only a classroom"),
        (lobby.rename_pupil(code, amira.id, 2, "Rude"), "only in a classroom"),
    ):
        with pytest.raises(Refused, match=fault):
            await attempt


async def test_a_lock_keeps_out_only_newcomers_and_the_removed(
    code, teacher, amira, kofi, noor, time
):
    await lobby.lock(code, teacher.id, True)
    await lobby.leave(code, amira.id, keep_hosting=False)
    await lobby.remove(code, teacher.id, (await shown(code, kofi))["seat"])
    (removed,) = (await shown(code, teacher))["removed_players"]
    assert removed["name"] != "Kofi"
    await lobby.readmit(code, teacher.id, removed["tag"])
    for pupil in (amira, kofi):
        await matches.join(code, pupil.id)
    with pytest.raises(Refused, match="locked"):
        await matches.join(code, noor.id)
    await lobby.start(code, teacher.id)
    assert (await shown(code, noor))["actions"] == []
    with pytest.raises(Refused, match="locked"):
        await matches.ask_for_next_seat(code, noor.id)
    await lobby.lock(code, teacher.id, False)
    await matches.ask_for_next_seat(code, noor.id)
    time.advance(5)
    await finish(code, amira)
    with pytest.raises(Refused, match="no reactions"):
        await reactions.react(code, amira.id, "wow")


async def test_the_report_is_the_hosts_from_any_round_and_safe(time, teacher, amira, kofi, noor):
    code = await start_match(time, teacher, amira, kofi, classroom=True)
    path, browser = f"/api/races/{code}/report.csv", signed_in(teacher)
    assert (await browser.get(path)).json()["error"] == "not_over"
    await matches.join(code, noor.id)
    await end_round(time, code, amira, losers=[kofi])
    await next_round(time)
    second = (await shown(code))["code"]
    for seat, name in enumerate(("=1+1", "<b>a;@b", "Zoë"), 1):
        await lobby.rename_pupil(second, teacher.id, seat, name)
    await end_round(time, code, noor, amira, losers=[kofi])
    await lobby.end_early(second, teacher.id)
    await settle()
    time.advance(3601)
    await settle()

    text = (await browser.get(path)).text
    assert text == (await browser.get(f"/api/races/{second}/report.csv")).text
    header, *lines = csv.reader(io.StringIO(text.removeprefix("\ufeff")))
    assert header[7:12] == [
        "tie_break_seconds",
        *(f"round_1_{n}" for n in "cleared cards seconds points".split()),
    ]
    assert [line[:2] + line[3:] for line in lines] == [
        "1 '=1+1 4 2 2 56 5.0 1 28 2.0 2 1 28 3.0 2".split(" "),
        "2 Zoë 3 1 1 28 602.0     1 28 2.0 3".split(" "),
        "3 <b>a;'@b 2 2 0 0 1200.0 0 0 0.0 1 0 0 0.0 1".split(" "),
    ]
    assert "&lt;b&gt;a;@b" in (await browser.get(f"/race/{code}/report")).text
    for page in (path, f"/race/{second}/report"):
        assert (await signed_in(amira).get(page)).status_code == 403
    await sql(merge)((phone := await new_player()).id, teacher.id)
    assert (await signed_in(phone).get(path)).text == text


async def test_a_name_lasts_through_rematches_and_goes_with_its_pupil(time, teacher, amira, kofi):
    code = await start_match(time, teacher, amira, kofi, rounds=1, classroom=True)
    for seat, name in ((2, "Amira Real"), (3, "Kofi Real")):
        await lobby.rename_pupil(code, teacher.id, seat, name)
    await end_round(time, code, amira, kofi)
    assert [each["replay"] for each in (await shown(code))["entrants"]] == [None, None]
    with pytest.raises(Refused, match="cannot change"):
        await lobby.rename_pupil(code, teacher.id, 2, "Too late")
    again = await rematch(code, kofi.id)
    assert [each["name"] for each in (await shown(again))["entrants"]] == ["Kofi Real"]
    assert (await sql(export_player)(amira))["classroom_names"] == ["Amira Real"]

    await sql(delete_player)(amira.id)
    assert (await shown(code))["entrants"][0]["name"] == "Former player"
    await lobby.add_rival(again, teacher.id, "swift")
    await lobby.start(again, teacher.id)
    time.advance(700)
    await settle()
    assert (await room_of(again)).archived
    archived = await rows(ArchivedRace.objects.values_list("room", flat=True))
    assert [("Amira Real" in room, "Kofi Real" in room) for room in archived] == [(False, True)] * 2


async def test_the_name_of_a_pupil_who_never_raced_goes_with_them_too(
    time, code, teacher, amira, kofi, noor
):
    await lobby.join(code, noor.id)
    await lobby.rename_pupil(code, teacher.id, 4, "Noor Real")
    await lobby.leave(code, noor.id, keep_hosting=False)
    await lobby.start(code, teacher.id)
    time.advance(5)
    await end_round(time, code, amira, kofi)
    naming = ArchivedRace.objects.filter(room__contains="Noor Real")
    assert await sql(naming.exists)()
    await sql(delete_player)(noor.id)
    assert not await sql(naming.exists)()
