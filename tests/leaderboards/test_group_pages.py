"""A group's maker stays in charge of it."""

import pytest
from django.test import AsyncClient

from games.players.merging import merge
from games.refusals import Refused
from games.runtime.sql import sql
from leaderboards import groups
from leaderboards.models import Group, Membership, Removal
from tests.support.in_process import IN_PROCESS, new_player, rows, signed_in

pytestmark = IN_PROCESS


@pytest.fixture
async def people():
    return [await new_player(name) for name in ("Teacher", "Amira", "Kofi")]


@pytest.fixture
async def group(people):
    group = await sql(groups.create_group)(people[0], "Class 4B")
    for pupil in people[1:]:
        await sql(groups.join_group)(group, pupil)
    return group


async def membership_of(player):
    return (await rows(Membership.objects.filter(player=player)))[0].id


async def test_a_maker_leaves_only_by_naming_who_takes_over(people, group):
    teacher, path = signed_in(people[0]), f"/groups/{group.id}"
    assert 'value="leave"' not in (await teacher.get(path)).text
    assert 'You run <bdi translate="no">Class 4B' in (await teacher.get("/me/delete")).text
    refused = await teacher.post(f"{path}?leave", {"action": "leave"})
    assert (refused.status_code, "Choose the member" in refused.text) == (400, True)
    await teacher.post(path, {"action": "leave", "member": await membership_of(people[2])})
    assert await rows(Group.objects.values_list("maker")) == [(people[2].id,)]
    assert (await signed_in(people[1]).post(path, {"action": "close"})).status_code == 403
    await signed_in(people[2]).post(path, {"action": "close"})
    assert await rows(Membership.objects.all()) == []


@pytest.mark.parametrize("replaces_link", [False, True])
async def test_a_removed_member_stays_out_until_readmitted(people, group, replaces_link):
    teacher, rude, other = map(signed_in, people)
    path, member = f"/groups/{group.id}", await membership_of(people[1])
    assert 'Remove <bdi translate="no">Amira' in (await teacher.get(f"{path}?remove={member}")).text
    assert "Remove" not in (await other.get(f"{path}?remove={member}")).text
    await teacher.post(path, {"action": "remove", "member": member, "replaces_link": replaces_link})

    ((link,),) = await rows(Group.objects.values_list("invitation"))
    assert (link != group.invitation) == replaces_link
    assert [link in (await each.get(path)).text for each in (teacher, other)] == [True, False]
    assert (await rude.post(f"/join/{link}")).status_code == 403
    with pytest.raises(Refused, match="removed you"):
        await sql(groups.join_group)(group, people[1])
    fresh = await new_player()
    await sql(merge)(fresh.id, people[1].id)
    assert (await signed_in(fresh).post(f"/join/{link}")).status_code == 403

    (removal,) = await rows(Removal.objects.all())
    form = {"action": "readmit", "member": removal.id}
    assert (await other.post(path, form)).status_code == 403
    await teacher.post(path, form)
    assert (await rude.get(path)).status_code == 200


async def test_a_newcomer_is_asked_for_a_name_when_joining_or_making_a_group(group):
    for path, form in ((f"/join/{group.invitation}", {}), ("/groups", {"name": "Chess"})):
        browser = AsyncClient()
        assert 'name="own_name"' in (await browser.get(path)).text
        assert (await browser.post(path, form | {"own_name": "x" * 30})).status_code == 400
        assert (await browser.post(path, form | {"own_name": " Noor "})).status_code == 303
        assert (await browser.get("/api/me")).json()["name"] == "Noor"
