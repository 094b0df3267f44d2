"""Identity without accounts: moving to another device, recovering, and leaving a shared one."""

from base64 import b64encode

from django.http import HttpRequest, HttpResponse

from frontend.forms import RecoveryForm, RestoreForm
from frontend.pages.race import unfinished_race
from frontend.pages.rendering import if_available, known_player, page, qr_svg, see
from games import limits
from games.models import Player
from games.players import access_codes
from games.players.merging import take_over
from games.players.networks import client_network
from games.players.sessions import sign_in, sign_out, visitor
from games.races import lobby
from games.refusals import Reason, Refused
from games.runtime.sql import sql
from games.web.links import public_link
from games.web.requests import allow


@allow("POST")
async def transfer(request: HttpRequest) -> HttpResponse:
    code = await sql(access_codes.issue_transfer_code)(await _player_making_a_change(request))
    url = public_link(request, "restore", query={"code": code})
    return page(
        request,
        "transfer.html",
        code=code,
        url=url,
        qr=b64encode(qr_svg(url)).decode(),
        minutes=access_codes.TRANSFER_MINUTES,
    )


@allow("POST")
async def recovery(request: HttpRequest) -> HttpResponse:
    player = await _player_making_a_change(request)
    action = RecoveryForm(request.POST).require_valid()["action"]
    issue = (
        access_codes.replace_recovery_code if action == "replace" else access_codes.recovery_code
    )
    code = await sql(issue)(player)
    return page(request, "recovery.html", player=player, code=code, action=action)


@allow("POST")
async def leave(request: HttpRequest) -> HttpResponse:
    sign_out(request)
    return see("home")


@allow("GET", "POST")
async def restore(request: HttpRequest) -> HttpResponse:
    """A GET only fills in the form, so a link preview neither uses a code up nor tests it."""
    player = await visitor(request)
    form = RestoreForm.posted(request, initial={"code": request.GET.get("code"), "merge": True})
    if form.is_valid():
        with form.showing_refusals():
            await _restore(request, player, **form.cleaned_data)
            return see("me", query={"saved": "restored"})
    return page(request, "restore.html", form.status, player=player, form=form)


async def _restore(request: HttpRequest, present: Player | None, code: str, merge: bool) -> None:
    if (race := await unfinished_race(request)) and race.room.starts_at:
        raise Refused(Reason.NOT_OVER, "You are in a race on this device. Finish it first.")
    network = client_network(request)
    receipt = await limits.spend(limits.WRONG_CODES, network)
    absorbing = present.id if present and merge else None
    restored = await sql(take_over)(code, absorbing)
    if race and present:  # Its seat would answer to a player that this device no longer is.
        await lobby.leave(race.room.code, present.id, keep_hosting=False)
    if not absorbing:
        sign_out(request)
    sign_in(request, restored)
    await if_available(limits.refund(limits.WRONG_CODES, network, receipt))


async def _player_making_a_change(request: HttpRequest) -> Player:
    player = await sql(known_player)(request)
    await limits.spend(limits.CHANGES, player.id)
    return player
