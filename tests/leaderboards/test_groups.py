import pytest

from games import limits
from games.models import Player, Result
from games.players.personal_data import delete_player
from games.players.roster import create_player
from games.refusals import Refused
from leaderboards import group_making, groups
from leaderboards.models import BoardRow, Group
from leaderboards.queries import parse_query

pytestmark = pytest.mark.django_db


@pytest.fixture
def family(post):
    post("Stranger", 815, 30)
    maker, member = post("Maker", 615, 30).player, post("Member", 715, 30).player
    return groups.join_group(groups.create_group(maker, " The  family "), member), maker, member


def test_a_group_ranks_only_its_members_and_shows_only_to_them(family):
    group, _, member = family
    query = parse_query("week", {"group": group.id})
    query.require_access(member.id)
    entries = query.describe(query.ranking().page(1))["entries"]
    assert [(entry["rank"], entry["name"]) for entry in entries] == [(1, "Member"), (2, "Maker")]
    for outsider in (create_player().id, None):
        with pytest.raises(Refused, match="not in such a group"):
            query.require_access(outsider)


def test_only_the_maker_renames_removes_and_replaces_the_link(family):
    group, maker, member = family
    membership = str(group.memberships.get(player=member).id)
    for change, arguments in (
        (group_making.rename_group, ["Cousins"]),
        (group_making.replace_invitation, []),
        (group_making.remove_member, [membership]),
    ):
        with pytest.raises(Refused, match="maker"):
            change(group, member.id, *arguments)
        change(group, maker.id, *arguments)
    assert (Group.objects.get().name, groups.member_ids(group.id)) == ("Cousins", [maker.id])
    with pytest.raises(Refused, match="replaced"):
        groups.invited_group(group.invitation)


def test_deleting_a_player_leaves_nothing_of_theirs_and_hands_on_their_group(family):
    group, maker, member = family
    delete_player(maker.id)
    assert Group.objects.get().maker == member
    assert not Player.objects.filter(name="Maker").exists()
    assert (Result.objects.count(), BoardRow.objects.filter(board="all").count()) == (2, 2)
    groups.leave_group(group, member.id)
    assert not Group.objects.exists()


def test_groups_have_limits(family, monkeypatch):
    group, maker, _ = family
    monkeypatch.setattr(limits, "GROUP_MEMBERS", 2)
    monkeypatch.setattr(limits, "GROUPS_PER_PLAYER", 1)
    with pytest.raises(Refused, match="full"):
        groups.join_group(group, create_player())
    with pytest.raises(Refused, match="Leave one first"):
        groups.create_group(maker, "Another")
    assert Group.objects.count() == 1
