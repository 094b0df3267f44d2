"""Identity without accounts: moving to another device, recovering, and leaving a shared one."""

from base64 import b64encode

from django.http import HttpRequest, HttpResponse

from frontend.pages.race import unfinished_race
from frontend.pages.rendering import field, if_available, known_player, page, qr_svg, see
from games import limits
from games.models import Player
from games.players import access_codes
from games.players.networks import client_network
from games.players.sessions import sign_in, sign_out, visitor
from games.races import lobby
from games.refusals import Reason, Refused
from games.runtime.sql import sql
from games.web.links import public_url
from games.web.requests import allow, status_of
from leaderboards.merging import take_over


@allow("POST")
async def transfer(request: HttpRequest) -> HttpResponse:
    player = await _player_making_a_change(request)
    code = await sql(access_codes.issue_transfer_code)(player)
    url = public_url(request, f"/me/restore?code={code}")
    return page(
        request,
        "transfer.html",
        player,
        code=code,
        url=url,
        qr=b64encode(qr_svg(url)).decode(),
        minutes=access_codes.TRANSFER_MINUTES,
    )


@allow("POST")
async def recovery(request: HttpRequest) -> HttpResponse:
    player = await _player_making_a_change(request)
    is_replacing = field(request, "action") == "replace"
    issue = access_codes.replace_recovery_code if is_replacing else access_codes.recovery_code
    code = await sql(issue)(player)
    return page(request, "recovery.html", player, code=code, action=field(request, "action"))


@allow("POST")
async def leave(request: HttpRequest) -> HttpResponse:
    sign_out(request)
    return see("/")


@allow("GET", "POST")
async def restore(request: HttpRequest) -> HttpResponse:
    """A GET only fills in the form, so a link preview neither uses a code up nor tests it."""
    player, fault = await visitor(request), None
    typed = field(request, "code") or request.GET.get("code", "")
    if request.method == "POST":
        try:
            await _restore(request, typed, player)
            return see("/me?saved=restored")
        except Refused as refusal:
            fault = refusal
    status = status_of(fault) if fault else 200
    return page(request, "restore.html", player, status, typed=typed, fault=fault)


async def _restore(request: HttpRequest, typed: str, present: Player | None) -> None:
    if (race := await unfinished_race(request)) and race.room.starts_at:
        raise Refused(Reason.NOT_OVER, "You are in a race on this device. Finish it first.")
    network = client_network(request)
    receipt = await limits.spend(limits.WRONG_CODES, network)
    absorbing = present.id if present and field(request, "merge") else None
    restored = await sql(take_over)(typed, absorbing)
    if race and present:  # Its seat would answer to a player that this device no longer is.
        await lobby.leave(race.room.code, present.id, keep_hosting=False)
    if not absorbing:
        sign_out(request)
    sign_in(request, restored)
    await if_available(limits.refund(limits.WRONG_CODES, network, receipt))


async def _player_making_a_change(request: HttpRequest) -> Player:
    player = await known_player(request)
    await limits.spend(limits.CHANGES, player.id)
    return player
