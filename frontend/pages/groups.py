"""Making, joining and running a private group."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse

from frontend.forms import GroupForm, IntroductionForm, NewGroupForm
from frontend.pages.rendering import page, see
from games import limits
from games.models import Player
from games.players.renaming import introduce
from games.players.sessions import find_visitor
from games.refusals import Reason, Refused
from games.runtime.sql import sql
from games.web.links import shared_link
from games.web.requests import allow
from leaderboards import group_making, groups
from leaderboards.models import Group, Membership, Removal


class _Loaded(NamedTuple):
    player: Player | None
    group: Group
    members: list[Membership]
    removals: list[Removal]


@allow("GET", "POST")
async def own_groups(request: HttpRequest) -> HttpResponse:
    form = NewGroupForm.posted(request)
    if form.is_valid():
        with form.showing_refusals():
            maker = await introduce(request, form.cleaned_data["own_name"])
            await limits.spend(limits.CHANGES, maker.id)
            group = await sql(groups.create_group)(maker, form.cleaned_data["name"])
            return see("group", group.id)
    player, own = await _load_groups(request)
    return page(request, "groups.html", form.status, player=player, groups=own, form=form)


@allow("GET", "POST")
async def manage(request: HttpRequest, group_id: str) -> HttpResponse:
    """A group's page. With `?leave` or `?remove=MEMBERSHIP`, it asks to confirm that step."""
    player, group, members, removals = await _load_group(request, group_id)
    form = GroupForm.posted(request)
    if player and form.is_valid():
        await limits.spend(limits.CHANGES, player.id)
        with form.showing_refusals():
            return await _act(group, player.id, **form.cleaned_data)
    is_maker = player and group.maker_id == player.id
    others = [each for each in members if each.player != player]
    shared = {"player": player, "group": group, "is_maker": is_maker, "form": form}
    if "leave" in request.GET:
        return page(request, "leave_group.html", form.status, others=others, **shared)
    for member in others if is_maker else ():
        if str(member.id) == request.GET.get("remove"):
            return page(request, "remove_member.html", form.status, member=member, **shared)
    url = is_maker and shared_link(request, "join", group.invitation)
    return page(
        request, "group.html", form.status, members=members, removals=removals, url=url, **shared
    )


@allow("GET", "POST")
async def join(request: HttpRequest, invitation: str) -> HttpResponse:
    player, group, members = await _load_invitation(request, invitation)
    if player and player.id in members:
        return see("leaderboard", query={"group": group.id})
    form = IntroductionForm.posted(request)
    if form.is_valid():
        with form.showing_refusals():
            player = await introduce(request, **form.cleaned_data)
            await limits.spend(limits.CHANGES, player.id)
            await sql(groups.join_group)(group, player)
            return see("leaderboard", query={"group": group.id})
    return page(
        request, "join.html", form.status, player=player, group=group, size=len(members), form=form
    )


@sql
def _load_groups(request: HttpRequest) -> tuple[Player | None, list[Group]]:
    player = find_visitor(request)
    return player, groups.groups_of(player.id) if player else []


@sql
def _load_group(request: HttpRequest, group_id: str) -> _Loaded:
    player = find_visitor(request)
    group = groups.group_of_member(group_id, player.id if player else None)
    members = list(group.memberships.select_related("player").order_by("id"))
    return _Loaded(player, group, members, list(group.removals.select_related("player")))


@sql
def _load_invitation(
    request: HttpRequest, invitation: str
) -> tuple[Player | None, Group, list[int]]:
    group, player = groups.invited_group(invitation), find_visitor(request)
    if player:
        groups.require_not_removed(group, player)
    return player, group, groups.member_ids(group.id)


@sql
def _act(
    group: Group, player_id: int, *, action: str, name: str, member: str, replaces_link: bool
) -> HttpResponse:
    match action:
        case "leave":
            group_making.hand_over_and_leave(group, player_id, member)
            return see("groups")
        case "close":
            group_making.close_group(group, player_id)
            return see("groups")
        case "rename":
            group_making.rename_group(group, player_id, name)
        case "replace":
            group_making.replace_invitation(group, player_id)
        case "remove":
            if group_making.remove_member(group, player_id, member) and replaces_link:
                group_making.replace_invitation(group, player_id)
        case "readmit":
            group_making.readmit(group, player_id, member)
        case _:
            raise Refused(Reason.BAD_OPTION, "A group has no such action.")
    return see("group", group.id)
