"""Making, joining and running a private group."""

from django.http import HttpRequest, HttpResponse

from frontend.forms import GroupForm, NameForm
from frontend.pages.rendering import page, see
from games import limits
from games.models import Player
from games.players.sessions import ensure_player, find_visitor
from games.refusals import Reason, Refused
from games.runtime.sql import sql
from games.web.links import public_link
from games.web.requests import allow
from leaderboards import groups
from leaderboards.models import Group, Membership


@allow("GET", "POST")
async def own_groups(request: HttpRequest) -> HttpResponse:
    form = NameForm.posted(request)
    if form.is_valid():
        maker = await ensure_player(request)
        await limits.spend(limits.CHANGES, maker.id)
        with form.showing_refusals():
            return see(
                "group", (await sql(groups.create_group)(maker, form.cleaned_data["name"])).id
            )
    return page(request, "groups.html", form.status, groups=await _load_groups(request), form=form)


@allow("GET", "POST")
async def manage(request: HttpRequest, group_id: str) -> HttpResponse:
    player, group, members = await _load_group(request, group_id)
    form = GroupForm.posted(request)
    if player and form.is_valid():
        await limits.spend(limits.CHANGES, player.id)
        with form.showing_refusals():
            return await _act(group, player.id, **form.cleaned_data)
    url = public_link(request, "join", group.invitation)
    return page(
        request,
        "group.html",
        form.status,
        player=player,
        group=group,
        members=members,
        url=url,
        form=form,
    )


@allow("GET", "POST")
async def join(request: HttpRequest, invitation: str) -> HttpResponse:
    group, size, is_member = await _load_invitation(request, invitation)
    if request.method == "POST":
        player = await ensure_player(request)
        await limits.spend(limits.CHANGES, player.id)
        await sql(groups.join_group)(group, player)
    elif not is_member:
        return page(request, "join.html", group=group, size=size)
    return see("leaderboard", query={"group": group.id})


@sql
def _load_groups(request: HttpRequest) -> list[Group]:
    player = find_visitor(request)
    return groups.groups_of(player.id) if player else []


@sql
def _load_group(
    request: HttpRequest, group_id: str
) -> tuple[Player | None, Group, list[Membership]]:
    player = find_visitor(request)
    group = groups.group_of_member(group_id, player.id if player else None)
    return player, group, list(group.memberships.select_related("player").order_by("id"))


@sql
def _load_invitation(request: HttpRequest, invitation: str) -> tuple[Group, int, bool]:
    group, player = groups.invited_group(invitation), find_visitor(request)
    members = groups.member_ids(group.id)
    return group, len(members), player is not None and player.id in members


@sql
def _act(group: Group, player_id: int, action: str, name: str, member: str) -> HttpResponse:
    match action:
        case "leave":
            groups.leave_group(group, player_id)
            return see("groups")
        case "rename":
            groups.rename_group(group, player_id, name)
        case "replace":
            groups.replace_invitation(group, player_id)
        case "remove":
            groups.remove_member(group, player_id, member)
        case _:
            raise Refused(Reason.BAD_OPTION, "A group has no such action.")
    return see("group", group.id)
