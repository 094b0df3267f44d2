"""Brings a player to this device by a code, and says first what a merge would change."""

from datetime import date
from typing import NamedTuple

from django.db import transaction
from django.http import HttpRequest, HttpResponse

from frontend.forms import RestoreForm
from frontend.pages.race import OwnRace, give_up_seat, unfinished_race
from frontend.pages.rendering import if_available, page, see
from games import clock, limits
from games.deals import dailies
from games.models import Player, Result
from games.players import merging
from games.players.access_codes import redeem
from games.players.networks import client_network
from games.players.sessions import announce_change, sign_in, sign_out, visitor
from games.refusals import Reason, Refused
from games.runtime.sql import sql
from games.web.requests import allow
from leaderboards.groups import groups_of
from leaderboards.models import Group
from leaderboards.streaks import Streaks, streaks_of


class ReplacedDaily(NamedTuple):
    number: int
    score: int
    new_score: int | None
    """None if the attempt that takes its place has no ranked result."""


class MergePreview(NamedTuple):
    kept: Player
    games: int
    replaced: list[ReplacedDaily]
    streaks: Streaks
    new_streaks: Streaks
    groups: list[Group]
    hides_name: bool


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
    # By tag, because another tab may have changed who is here since the list was shown.
    needs_asking = absorbed and confirmed_for != absorbed.tag
    if absorbed and needs_asking and (preview := await _preview_merge(code, absorbed)):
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
    if absorbed:
        announce_change(absorbed.id)
    elif request.session.get("player") != restored.id:
        sign_out(request)
    sign_in(request, restored)


@sql
@transaction.atomic
def _preview_merge(code: str, absorbed: Player) -> MergePreview | None:
    """Does the merge, looks, and takes it back, so that the list cannot differ from the deed."""
    kept, today = redeem(code), clock.today()
    preview = None
    if kept != absorbed:
        before, streaks = _ranked_results(kept), streaks_of(kept.id, today)
        games, own_groups = absorbed.results.count(), groups_of(kept.id)
        merging.merge(kept.id, absorbed.id)
        after = _ranked_results(kept)
        preview = MergePreview(
            kept=kept,
            games=games,
            replaced=[
                ReplacedDaily(
                    dailies.number_of(day), result.score, after[day].score if day in after else None
                )
                for day, result in before.items()
                if after.get(day) != result
            ],
            streaks=streaks,
            new_streaks=streaks_of(kept.id, today),
            groups=[group for group in groups_of(kept.id) if group not in own_groups],
            hides_name=absorbed.name_hidden and not kept.name_hidden,
        )
    transaction.set_rollback(True)
    return preview


def _ranked_results(player: Player) -> dict[date, Result]:
    results = player.results.filter(ranked=True).only("player", "day", "score").order_by("day")
    return {result.day: result for result in results if result.day}
