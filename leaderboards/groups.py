"""Private groups: a family, class or office that sees the boards among its own members."""

from django.db import transaction
from django.db.models import QuerySet

from games import limits
from games.codes import is_id, random_id
from games.models import Player
from games.players.names import parse_name
from games.players.roster import lock_player
from games.refusals import Reason, Refused
from leaderboards.models import Group, Membership, Removal


def groups_of(player_id: int) -> list[Group]:
    return list(Group.objects.filter(memberships__player_id=player_id).order_by("name", "id"))


def member_ids(group_id: str) -> list[int]:
    return list(Membership.objects.filter(group_id=group_id).values_list("player_id", flat=True))


def group_of_member(group_id: str, player_id: int | None) -> Group:
    if player_id and is_id(group_id):
        group = Group.objects.filter(id=group_id, memberships__player_id=player_id).first()
        if group:
            return group
    raise Refused(Reason.NOT_FOUND, "You are not in such a group. Ask its maker for the link.")


def invited_group(invitation: str) -> Group:
    if group := Group.objects.filter(invitation=invitation).first():
        return group
    raise Refused(
        Reason.NOT_FOUND, "This group link is mistyped or has been replaced. Ask for it again."
    )


def require_not_removed(group: Group, player: Player) -> None:
    if group.removals.filter(player=player).exists():
        raise Refused(
            Reason.FORBIDDEN, "The maker of this group removed you. Only they can let you back in."
        )


@transaction.atomic
def create_group(maker: Player, typed_name: str) -> Group:
    name = parse_name(typed_name)
    group = Group.objects.create(id=random_id(), name=name, invitation=random_id(), maker=maker)
    return join_group(group, maker)


@transaction.atomic
def join_group(group: Group, player: Player) -> Group:
    lock_player(player.id)
    if not Group.objects.select_for_update().filter(id=group.id).first():
        raise Refused(Reason.NOT_FOUND, "This group has just closed.")
    if not group.memberships.filter(player=player).exists():
        require_not_removed(group, player)
        if Membership.objects.filter(player=player).count() >= limits.GROUPS_PER_PLAYER:
            raise Refused(
                Reason.FULL,
                "You can be in %(most)s groups. Leave one first.",
                most=limits.GROUPS_PER_PLAYER,
            )
        if group.memberships.count() >= limits.GROUP_MEMBERS:
            raise Refused(
                Reason.FULL,
                "This group is full: it has %(most)s members.",
                most=limits.GROUP_MEMBERS,
            )
        group.memberships.create(player=player)
    return group


@transaction.atomic
def leave_group(group: Group, player_id: int) -> None:
    """If the maker leaves, the longest-standing member takes over. An empty group is deleted."""
    same_group = Group.objects.select_for_update().filter(id=group.id)
    locked = same_group.first()
    group.memberships.filter(player_id=player_id).delete()
    heir = group.memberships.order_by("id").first()
    if heir is None:
        same_group.delete()
    elif locked and locked.maker_id in (player_id, None):
        same_group.update(maker=heir.player_id)


def merge_memberships(kept: Player, absorbed: Player) -> None:
    Group.objects.filter(maker=absorbed).update(maker=kept)
    memberships = Membership.objects.filter(player=absorbed)
    memberships.filter(group__memberships__player=kept).delete()
    memberships.update(player=kept)
    Removal.objects.filter(player=absorbed, group__removals__player=kept).delete()
    Removal.objects.filter(player=absorbed).update(player=kept)
    Removal.objects.filter(player=kept, group__memberships__player=kept).delete()


def leave_all_groups(player: Player) -> None:
    for group in groups_of(player.id):
        leave_group(group, player.id)


def export_groups(player: Player) -> dict[str, object]:
    removed_from = Group.objects.filter(removals__player=player)
    return {
        "groups": [group.shown_name for group in groups_of(player.id)],
        "removed_from_groups": [group.shown_name for group in removed_from],
    }


def ids_of_all_members() -> QuerySet[Membership, int]:
    return Membership.objects.values_list("player_id", flat=True)
