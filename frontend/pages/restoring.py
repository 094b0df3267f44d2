"""Brings a player to this device by a code, and says first what a merge would change."""

from django.http import HttpRequest, HttpResponse

from frontend.forms import RestoreForm
from frontend.pages.merge_preview import preview_merge
from frontend.pages.own_race import OwnRace, give_up_seat, unfinished_race
from frontend.pages.rendering import if_available, page, see
from games import limits
from games.models import Player
from games.players import merging
from games.players.networks import client_network
from games.players.sessions import announce_change, claimed_id, sign_in, sign_out, visitor
from games.refusals import Reason, Refused
from games.runtime.sql import sql
from games.web.requests import allow


@allow("GET", "POST")
async def restore(request: HttpRequest) -> HttpResponse:
    """A GET only fills in the form, so a link preview neither uses a code up nor tests it."""
    player, race = await visitor(request), await unfinished_race(request)
    form = RestoreForm.posted(request, initial={"code": request.GET.get("code")})
    if form.is_valid():
        with form.showing_refusals():
            return await _restore(request, player, race, **form.cleaned_data)
    return page(request, "restore.html", form.status, player=player, race=race, form=form)


async def _restore(
    request: HttpRequest,
    present: Player | None,
    race: OwnRace | None,
    *,
    code: str,
    merge: bool,
    confirmed_for: str,
) -> HttpResponse:
    if race and race.room.starts_at and not merge:
        raise Refused(Reason.NOT_OVER, "You are in a race on this device. Finish it first.")
    network = client_network(request)
    receipt = await limits.spend(limits.WRONG_CODES, network)
    absorbed = present if merge else None
    # The confirmation names a tag, because another tab may have changed this device's player since
    # the preview was shown.
    needs_asking = absorbed and confirmed_for != absorbed.tag
    if absorbed and needs_asking and (preview := await preview_merge(code, absorbed)):
        response = page(request, "merge.html", player=absorbed, code=code, preview=preview)
    else:
        await _become(
            request,
            await sql(merging.take_over)(code, absorbed.id if absorbed else None),
            absorbed,
            race,
        )
        response = see("me", query={"saved": "restored"})
    await if_available(limits.refund(limits.WRONG_CODES, network, receipt))
    return response


async def _become(
    request: HttpRequest, restored: Player, absorbed: Player | None, race: OwnRace | None
) -> None:
    is_same = race and race.player_id == restored.id
    # Otherwise the lobby would wait for a player that this device no longer is, or seat one twice.
    if race and not is_same and (not absorbed or race.room.entrant_of(restored.id)):
        await give_up_seat(race)
    before = claimed_id(request.session)
    if before and before != restored.id:
        announce_change(before)
        if not absorbed:
            sign_out(request)
    sign_in(request, restored)
