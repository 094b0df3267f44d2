"""Who is in charge of a room, and who gets into its rematch."""

import pytest

from games.engine.rules import CLASSIC
from games.live.presence import note_present
from games.races import lobby
from games.races.archive import find_race
from games.races.rematch import rematch
from games.races.room_codes import room_key
from games.refusals import Refused
from games.web.race_json import describe_race
from tests.support.in_process import IN_PROCESS, new_player, play, settle, signed_in, start_race

pytestmark = IN_PROCESS


async def seen_by(player, code):
    return await describe_race((await find_race(code))[0], player.id, 0)


async def finish(code):
    for entrant in (await find_race(code))[0].room.people:
        await play(entrant.game, ["finish"])


@pytest.fixture
async def people():
    return [await new_player(name) for name in ("Host", "Amira", "Kofi")]


async def test_a_teacher_stays_in_charge_of_the_rematch_until_long_gone(people, time):
    teacher, *pupils = people
    code = (await lobby.open_room(teacher.id, CLASSIC)).code
    await lobby.leave(code, teacher.id, keep_hosting=True)
    for pupil in pupils:
        await lobby.join(code, pupil.id)
        await lobby.set_ready(code, pupil.id, True)
    await lobby.start(code, teacher.id)
    time.advance(300)
    await finish(code)
    following = await rematch(code, pupils[0].id)
    await lobby.join(following, pupils[1].id)
    time.advance(119)
    with pytest.raises(Refused, match="Only the host"):
        await lobby.remove(following, pupils[0].id, 2)
    assert not (await seen_by(pupils[0], following))["hosting"]
    time.advance(2)
    assert (await seen_by(pupils[0], following))["standing_in"]
    await rematch(code, teacher.id, take_seat=False)
    await note_present(room_key(following), teacher.id)
    assert not (await seen_by(pupils[0], following))["hosting"]


async def test_a_host_who_is_still_reading_the_results_hosts_the_rematch(people, time):
    host, guest, _ = people
    code = (await start_race(time, host, guest, seconds=60)).code
    await finish(code)
    following = await rematch(code, guest.id)
    assert not (await seen_by(guest, following))["hosting"]
    time.advance(300)
    await note_present(room_key(code), host.id)
    with pytest.raises(Refused, match="Only the host"):
        await lobby.add_rival(following, guest.id, "swift")
    assert not (await seen_by(guest, following))["hosting"]
    time.advance(13)
    await lobby.add_rival(following, guest.id, "swift")


async def test_a_host_who_opens_a_replay_keeps_the_role_and_a_seat(people, time):
    host, guest, _ = people
    room = await start_race(time, host, guest, seconds=60)
    await finish(room.code)
    await signed_in(host).get(f"/games/{room.people[1].game}/review")
    time.advance(20)
    following = await rematch(room.code, guest.id)
    time.advance(60)
    race = await seen_by(guest, following)
    assert (race["hosting"], race["entrants"][0]["name"]) == (False, "Host")


async def test_a_host_is_offered_only_what_will_work(people, time):
    host, stand_in, other = people
    code = (await lobby.open_room(host.id, CLASSIC)).code
    time.advance(13)
    for player in (stand_in, other):
        await lobby.join(code, player.id)
    race = await seen_by(stand_in, code)
    assert (race["standing_in"], race["removable"]) == (True, [3])
    assert (await seen_by(other, code))["removable"] == []

    await lobby.leave(code, host.id, keep_hosting=True)
    for pace in ("stroll", "swift"):
        await lobby.add_rival(code, host.id, pace)
    assert "start" not in (await seen_by(host, code))["actions"]
    await lobby.set_ready(code, other.id, True)
    assert "start" in (await seen_by(host, code))["actions"]


async def test_someone_removed_can_be_readmitted_in_any_later_lobby(people, time):
    host, guest, rude = people
    code = (await lobby.open_room(host.id, CLASSIC)).code
    for player in (guest, rude):
        await lobby.join(code, player.id)
    await lobby.remove(code, host.id, 3)
    for player in (host, guest):
        await lobby.set_ready(code, player.id, True)
    time.advance(5)
    with pytest.raises(Refused, match="removed you"):
        await lobby.wait_for_rematch(code, rude.id)
    await finish(code)
    following = await rematch(code, rude.id)
    assert (await seen_by(rude, following))["seat"] is None
    assert (await seen_by(guest, following))["removed_players"] == []
    assert (await seen_by(host, following))["removed_players"] == [
        {"name": "Kofi", "tag": rude.tag}
    ]
    with pytest.raises(Refused, match="Only the host"):
        await lobby.readmit(following, rude.id, rude.tag)
    await lobby.readmit(following, host.id, rude.tag)
    await lobby.join(following, rude.id)


async def test_spectators_who_ask_and_those_left_behind_are_seated_in_the_rematch(people, time):
    host, guest, slow = people
    late, gone = await new_player("Late"), await new_player("Gone")
    code = (await lobby.open_room(host.id, CLASSIC)).code
    for player in (guest, slow):
        await lobby.join(code, player.id)
    with pytest.raises(Refused, match="can still join"):
        await lobby.wait_for_rematch(code, late.id)
    await lobby.set_ready(code, guest.id, True)
    await lobby.start(code, host.id)
    assert (await seen_by(late, code))["actions"] == ["wait"]
    await lobby.wait_for_rematch(code, gone.id)
    time.advance(13)
    for _double_tap in range(2):
        await lobby.wait_for_rematch(code, late.id)
    await note_present(room_key(code), slow.id)
    race = await seen_by(late, code)
    assert (race["waiting"], race["actions"]) == (True, [])
    await finish(code)
    following = await seen_by(host, await rematch(code, host.id))
    assert [each["name"] for each in following["entrants"]] == ["Kofi", "Late", "Host"]


async def test_an_old_link_leads_straight_to_the_latest_race(people, time):
    host, guest, late = people
    first = code = (await start_race(time, host, guest)).code
    for _ in range(3):
        await finish(code)
        code = await rematch(code, host.id)
        await lobby.join(code, guest.id)
        for player in (host, guest):
            await lobby.set_ready(code, player.id, True)
        time.advance(5)
    await finish(code)
    for _ in range(2):
        time.advance(3601)
        await settle()
    latest = await rematch(code, host.id)
    assert '"hasLaterRace": true' in (await signed_in(late).get(f"/race/{first}")).text
    assert '"hasLaterRace": false' in (await signed_in(late).get(f"/race/{code}")).text
    assert await rematch(first, late.id, to_latest=True) == latest != await rematch(first, late.id)
    assert (await seen_by(late, latest))["seat"] == 2
