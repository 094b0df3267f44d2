"""A game's table, its review, and playing its deal again."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse, JsonResponse

from frontend import preferences
from frontend.pages.next_step import NextStep, step_after
from frontend.pages.rendering import if_available, if_prompt, page, see
from frontend.pages.table_terms import rules_of, title_of
from games.coaching import disclosing
from games.coaching.withholding import daily_closes_at, withheld_given
from games.deals.climb import stage_numbered
from games.deals.dailies import daily_for
from games.models import Kind, Player
from games.play.finding import require_game
from games.play.finishing import abandon
from games.play.helped import help_given
from games.play.live_game import LiveGame
from games.play.loading import is_final, load, load_game
from games.play.ownership import is_owner
from games.play.terms import Terms
from games.players.roster import find_player
from games.players.sessions import claimed_id, ensure_player, find_visitor
from games.races.attending import note_watching_replay
from games.refusals import Reason, Refused
from games.runtime.sql import sql
from games.web.remembering import remember_practice, remembered_games
from games.web.requests import allow
from leaderboards.statistics import best_score, has_played


class _Viewer(NamedTuple):
    """What SQL says about whoever opens a table."""

    player_id: int | None
    best: int | None = None
    is_newcomer: bool = False
    daily_closes_at: int | None = 0
    """When the daily that has this same deal closes. 0 if there is none, None if SQL is away."""


@allow("GET")
async def table(request: HttpRequest, game_id: str) -> HttpResponse:
    found = await require_game(game_id)
    terms = found.terms
    viewer = await _viewer_of(request, terms)
    if not await is_owner(terms, viewer.player_id):
        if await is_final(found):
            return see("review", game_id)
        raise Refused(
            Reason.FORBIDDEN,
            "This game belongs to another player. If it is yours, use the device you began on.",
        )
    if terms.race:
        return see("race", terms.race)
    live = LiveGame(await load(found))
    is_practice = terms.kind is Kind.PRACTICE
    if is_practice and not live.is_final and game_id not in remembered_games(request):
        remember_practice(request, terms)  # Reached by Back, or begun on another device.
    return page(request, "game.html", **await _table_context(live, viewer))


async def go_to_table(request: HttpRequest, terms: Terms) -> HttpResponse:
    """Answers a form that has just dealt a game.

    An open table sends the form by script and asks for JSON, to show the deal without a page load.
    """
    if request.headers.get("Accept") != "application/json":
        return see("game", terms.id)
    live = LiveGame(await load_game(terms.id))
    context = await _table_context(live, await _viewer_of(request, terms))
    return JsonResponse({"setup": context["setup"], "best": context["best"]})


@allow("POST")
async def again(request: HttpRequest, game_id: str) -> HttpResponse:
    found, player = await require_game(game_id), await ensure_player(request)
    terms = await disclosing.start_again(found, player.id, 0)
    await abandon(player.id, game_id)
    remember_practice(request, terms, game_id)
    return await go_to_table(request, terms)


@allow("GET")
async def review(request: HttpRequest, game_id: str) -> HttpResponse:
    found = await require_game(game_id)
    terms = found.terms
    player, owner, next_step = await _load_review(request, terms)
    reason = await disclosing.require_viewable(found, player.id if player else None)
    stored = await load(found)
    if terms.race and player:
        await if_available(note_watching_replay(terms.race, player.id))
    return page(
        request,
        "review.html",
        title=title_of(terms),
        terms=terms,
        result=stored.result,
        is_earlier_try=stored.is_past_its_best and stored.game and stored.game.undos,
        owner=owner,
        is_own=owner and owner == player,
        withheld=reason,
        next_step=next_step,
        setup={"id": game_id, "rules": rules_of(terms)},
    )


async def _table_context(live: LiveGame, viewer: _Viewer) -> dict[str, object]:
    terms, closes_at = live.terms, viewer.daily_closes_at
    has_coach = terms.kind is Kind.PRACTICE and not await withheld_given(
        closes_at or 0, terms.cards, terms.owner
    )
    # Without SQL there is no telling whether this is the deal of an open daily.
    has_deck = has_coach and closes_at is not None
    # In an endgame, the pair that a prompt would mark is the one that loses.
    teaches = viewer.is_newcomer and not live.is_final and not terms.endgame
    setup = await _setup(live, has_deck=has_deck)
    if has_deck and terms.difficulty and not (terms.day or terms.stage or teaches):
        setup["dealsInPlace"] = True  # The next game's page would be the same but for its cards.
    if terms.kind is Kind.DAILY and terms.day:
        daily = await if_prompt(daily_for(terms.day))
        setup["undoCostsRank"] = daily is None or daily.counts_taken_back
    return {
        "title": title_of(terms),
        "terms": terms,
        "kind": terms.kind.value,
        "has_coach": has_coach,
        "setup": setup,
        "best": viewer.best,
        "can_pause": terms.can_pause,
        "teaches": teaches,
        "stage": terms.stage and stage_numbered(terms.stage),
    }


async def _setup(live: LiveGame, *, has_deck: bool) -> dict[str, object]:
    """With the whole deck and the line played so far, the page needs the server for no move."""
    terms, rules, state = live.terms, rules_of(live.terms), live.snapshot()
    setup = {"id": terms.id, "rules": rules, "state": state, "elapsedMs": live.elapsed_ms()}
    if has_deck and live.game:
        rules["deal"] = {"deck": terms.cards, "endgame": terms.endgame}
        state["line"] = [step.move.text for step in live.game.steps]
        setup["difficulty"] = terms.difficulty
    if terms.stage:
        stage = stage_numbered(terms.stage)
        setup["stage"] = {"number": stage.number, "fewestPasses": stage.fewest_passes}
        setup["isHelped"] = await help_given(terms) is not None
    return setup


async def _viewer_of(request: HttpRequest, terms: Terms) -> _Viewer:
    loaded = await if_prompt(_load_viewer(request, terms))
    return loaded or _Viewer(claimed_id(request.session), daily_closes_at=None)


@sql
def _load_viewer(request: HttpRequest, terms: Terms) -> _Viewer:
    player = find_visitor(request)
    if player is None:
        return _Viewer(None)
    closes_at = daily_closes_at(terms.cards) if terms.kind is Kind.PRACTICE else 0
    best = best_score(player.id, terms.rules)
    is_newcomer = (
        best is None and preferences.has_prompts_left(request) and not has_played(player.id)
    )
    return _Viewer(player.id, best, is_newcomer, closes_at)


@sql
def _load_review(
    request: HttpRequest, terms: Terms
) -> tuple[Player | None, Player | None, NextStep]:
    player, owner = find_visitor(request), find_player(terms.owner)
    return player, owner, step_after(terms, player, is_own=bool(owner) and owner == player)
