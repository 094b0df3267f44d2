"""A game's table, its review, and playing its deal again."""

from django.http import HttpRequest, HttpResponse

from frontend.pages.rendering import if_available, page, see, table_rules
from games.coaching import reviews
from games.coaching.withholding import withheld
from games.deals import dailies
from games.engine.rules import RULE_SETS
from games.models import Kind
from games.play.live_game import LiveGame
from games.play.loading import load_game
from games.play.ownership import is_owner
from games.play.practice import abandon
from games.play.terms import Terms
from games.players.roster import find_player
from games.players.sessions import ensure_player, player_id_of, remember_practice, visitor
from games.refusals import Reason, Refused
from games.runtime.sql import sql
from games.web.requests import allow
from leaderboards.statistics import best_score


def title_of(terms: Terms) -> str:
    if terms.day is None:
        return RULE_SETS[terms.rules].name
    unranked = "" if terms.kind is Kind.DAILY else ", unranked"
    return f"Daily #{dailies.number_of(terms.day)}{unranked}"


@allow("GET")
async def table(request: HttpRequest, game_id: str) -> HttpResponse:
    stored = await load_game(game_id)
    terms = stored.terms
    if not await is_owner(terms, player_id_of(request.session)):
        if stored.is_final:
            return see(f"/games/{game_id}/review")
        message = (
            "This game belongs to another player. If it is yours, use the device you began on."
        )
        raise Refused(Reason.FORBIDDEN, message)
    if terms.race:
        return see(f"/race/{terms.race}")
    live, is_practice = LiveGame(stored), terms.kind is Kind.PRACTICE
    setup = {
        "id": game_id,
        "kind": terms.kind.value,
        "rules": table_rules(RULE_SETS[terms.rules]),
        "state": live.snapshot(),
        "elapsedMs": live.elapsed_ms(),
    }
    return page(
        request,
        "game.html",
        None,
        title=title_of(terms),
        terms=terms,
        kind=terms.kind.value,
        has_coach=is_practice and not await if_available(withheld(terms.cards, terms.owner)),
        setup=setup,
        best=await if_available(sql(best_score)(terms.owner, terms.rules)) if terms.owner else None,
    )


@allow("POST")
async def again(request: HttpRequest, game_id: str) -> HttpResponse:
    stored, player = await load_game(game_id), await ensure_player(request)
    terms = await reviews.start_again(stored, player.id, 0)
    await abandon(player.id, game_id)
    remember_practice(request, terms)
    return see(f"/games/{terms.id}")


@allow("GET")
async def review(request: HttpRequest, game_id: str) -> HttpResponse:
    stored, player = await load_game(game_id), await visitor(request)
    reason = await reviews.require_viewable(stored, player.id if player else None)
    terms = stored.terms
    return page(
        request,
        "review.html",
        player,
        title=title_of(terms),
        terms=terms,
        ending=stored.game and stored.game.best_ending,
        owner=await sql(find_player)(terms.owner),
        withheld=reason,
        setup={"id": game_id, "rules": table_rules(RULE_SETS[terms.rules])},
    )
