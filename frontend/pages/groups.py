"""Making, joining and running a private group."""

from django.http import HttpRequest, HttpResponse

from frontend.pages.rendering import field, page, see
from games import limits
from games.players.sessions import ensure_player, visitor
from games.refusals import Reason, Refused
from games.runtime.sql import sql
from games.web.links import public_url
from games.web.requests import allow, status_of
from leaderboards import groups
from leaderboards.models import Group


@allow("GET", "POST")
async def own_groups(request: HttpRequest) -> HttpResponse:
    typed, fault = field(request, "name"), None
    if request.method == "POST":
        maker = await ensure_player(request)
        await limits.spend(limits.CHANGES, maker.id)
        try:
            return see(f"/groups/{(await sql(groups.create_group)(maker, typed)).id}")
        except Refused as refusal:
            fault = refusal
    player = await visitor(request)
    own = await sql(groups.groups_of)(player.id) if player else []
    status = status_of(fault) if fault else 200
    return page(request, "groups.html", player, status, groups=own, typed=typed, fault=fault)


@allow("GET", "POST")
async def manage(request: HttpRequest, group_id: str) -> HttpResponse:
    player, fault = await visitor(request), None
    group = await sql(groups.group_of_member)(group_id, player.id if player else None)
    if player and request.method == "POST":
        await limits.spend(limits.CHANGES, player.id)
        try:
            return see(await sql(_act)(request, group, player.id))
        except Refused as refusal:
            fault = refusal
    members = group.memberships.select_related("player").order_by("id")
    return page(
        request,
        "group.html",
        player,
        status_of(fault) if fault else 200,
        group=group,
        members=await sql(lambda: list(members))(),
        url=public_url(request, f"/join/{group.invitation}"),
        typed=field(request, "name") or group.name,
        fault=fault,
    )


@allow("GET", "POST")
async def join(request: HttpRequest, invitation: str) -> HttpResponse:
    group = await sql(groups.invited_group)(invitation)
    if request.method == "POST":
        player = await ensure_player(request)
        await limits.spend(limits.CHANGES, player.id)
        await sql(groups.join_group)(group, player)
        return see(f"/leaderboard?group={group.id}")
    visiting, members = await visitor(request), await sql(groups.member_ids)(group.id)
    if visiting and visiting.id in members:
        return see(f"/leaderboard?group={group.id}")
    return page(request, "join.html", visiting, group=group, size=len(members))


def _act(request: HttpRequest, group: Group, player_id: int) -> str:
    """Gives the page to go on to."""
    match field(request, "action"):
        case "leave":
            groups.leave_group(group, player_id)
            return "/groups"
        case "rename":
            groups.rename_group(group, player_id, field(request, "name"))
        case "replace":
            groups.replace_invitation(group, player_id)
        case "remove":
            groups.remove_member(group, player_id, field(request, "member"))
        case _:
            raise Refused(Reason.BAD_OPTION, "A group has no such action.")
    return f"/groups/{group.id}"
