"""What a group's maker can do. A `membership` or `removal` is that row's id, as a form sent it."""

from collections.abc import Iterable
from typing import TypeVar

from django.db import transaction
from django.db.models import F

from games.codes import random_id
from games.players.names import parse_name
from games.refusals import Reason, Refused
from leaderboards.groups import join_group, leave_group
from leaderboards.models import Group, Membership, Removal

Row = TypeVar("Row", Membership, Removal)


def rename_group(group: Group, player_id: int, typed_name: str) -> None:
    _require_maker(group, player_id)
    name = parse_name(typed_name)
    changing = Group.objects.filter(id=group.id).exclude(name=name)
    changing.update(name=name, name_awaits_review=F("name_hidden"))


def replace_invitation(group: Group, player_id: int) -> None:
    _require_maker(group, player_id)
    Group.objects.filter(id=group.id).update(invitation=random_id())


@transaction.atomic
def remove_member(group: Group, player_id: int, membership: str) -> bool:
    """Returns False if there is no such member, for instance because they have just left."""
    _require_maker(group, player_id)
    found = _row_with_id(group.memberships.exclude(player_id=player_id), membership)
    if found:
        group.removals.get_or_create(player_id=found.player_id)
        found.delete()
    return found is not None


@transaction.atomic
def readmit(group: Group, player_id: int, removal: str) -> None:
    _require_maker(group, player_id)
    if found := _row_with_id(group.removals.all(), removal):
        found.delete()
        try:
            join_group(group, found.player)
        except Refused:
            raise Refused(
                Reason.FULL, "There is no room: this group is full, or they are in too many."
            ) from None


@transaction.atomic
def hand_over_and_leave(group: Group, player_id: int, membership: str) -> None:
    """Any member can leave, but the maker of a group with others in it must name who takes over."""
    others = group.memberships.exclude(player_id=player_id)
    if group.maker_id == player_id and others.exists():
        heir = _row_with_id(others, membership)
        if heir is None:
            raise Refused(Reason.BAD_OPTION, "Choose the member who will run the group.")
        Group.objects.filter(id=group.id).update(maker=heir.player_id)
    leave_group(group, player_id)


def close_group(group: Group, player_id: int) -> None:
    _require_maker(group, player_id)
    Group.objects.filter(id=group.id).delete()


def _row_with_id(rows: Iterable[Row], typed_id: str) -> Row | None:
    return next((row for row in rows if str(row.id) == typed_id), None)


def _require_maker(group: Group, player_id: int) -> None:
    if group.maker_id != player_id:
        raise Refused(Reason.FORBIDDEN, "Only the group's maker can do that.")
