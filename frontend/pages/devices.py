"""A player's devices: codes for another one or for recovery, signing out, and leaving this one."""

from base64 import b64encode

from django.http import HttpRequest, HttpResponse

from frontend import preferences
from frontend.forms import RecoveryForm
from frontend.pages.own_race import give_up_seat, unfinished_race
from frontend.pages.rendering import if_available, known_player, page, qr_svg, see
from games import limits
from games.models import Player
from games.players import access_codes, sessions
from games.runtime.sql import sql
from games.web.links import public_link
from games.web.requests import allow


@allow("GET")
async def overview(request: HttpRequest) -> HttpResponse:
    return page(request, "devices.html", player=await sql(sessions.find_visitor)(request))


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
    player, asked = await _player_making_a_change(request), RecoveryForm(request.POST)
    serial = asked.require_valid()["replaces"]
    if serial is None:
        code = await sql(access_codes.recovery_code)(player)
    else:
        code = await sql(access_codes.replace_recovery_code)(player, serial)
    is_leaving = asked.cleaned_data["action"] == "leave"
    shown = {"is_new": serial is not None, "is_leaving": is_leaving}
    return page(request, "recovery.html", player=player, code=code, **shown)


@allow("POST")
async def leave(request: HttpRequest) -> HttpResponse:
    await give_up_seat(await if_available(unfinished_race(request)))
    return sign_out_here(request, sessions.claimed_id(request.session), saved="left")


def sign_out_here(request: HttpRequest, player_id: int | None, *, saved: str) -> HttpResponse:
    """Takes the player off this device. `saved` picks the message on the page that follows."""
    if player_id:
        sessions.announce_change(player_id)
    sessions.sign_out(request)
    response = see("me", query={"saved": saved})
    response.delete_cookie(preferences.TAUGHT)  # The next person may never have played.
    return response


@allow("GET", "POST")
async def sign_out_others(request: HttpRequest) -> HttpResponse:
    if request.method != "POST" or "device" not in request.session:
        player = await sql(known_player)(request)
        sessions.mark_device(request)
        return page(request, "other_devices.html", player=player)
    player = await _player_making_a_change(request)
    await sql(sessions.sign_out_others)(request, player)
    sessions.announce_change(player.id)
    return see("me", query={"saved": "others"})


async def _player_making_a_change(request: HttpRequest) -> Player:
    player = await sql(known_player)(request)
    await limits.spend(limits.CHANGES, player.id)
    return player
