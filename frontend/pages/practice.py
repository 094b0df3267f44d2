"""Ways into a practice game: a new deal, a typed deck, or a deal's link."""

from django.http import HttpRequest, HttpResponse

from frontend.forms import DealForm, DeckForm
from frontend.pages.rendering import plain_page
from frontend.pages.table import go_to_table
from games.engine.cards import Deck
from games.engine.deals import parse_deck_code
from games.engine.rules import CLASSIC, RULE_SETS, RuleSet, parse_rules
from games.play.finishing import abandon
from games.play.practice import start_practice
from games.players.networks import client_network
from games.players.sessions import ensure_player
from games.runtime.sharing import aside
from games.solver.difficulty import Difficulty
from games.web.remembering import remember_practice
from games.web.requests import allow


@allow("POST")
async def play(request: HttpRequest) -> HttpResponse:
    chosen = DealForm(request.POST).require_valid()
    return await _begin(request, chosen["rules"], chosen["difficulty"], chosen["replaces"])


@allow("GET", "POST")
async def typed_deck(request: HttpRequest) -> HttpResponse:
    form = DeckForm.posted(request, initial={"rules": request.session.get("rules", CLASSIC.id)})
    if form.is_bound and await aside(client_network(request), form.is_valid):
        with form.showing_refusals():
            return await _begin(request, form.cleaned_data["rules"], form.cleaned_data["deck"])
    return await plain_page(
        request, "deck.html", form.status, form=form, rule_sets=RULE_SETS.values()
    )


@allow("GET", "POST")
async def linked_deal(request: HttpRequest, rules_id: str, code: str) -> HttpResponse:
    rules, deck = parse_rules(rules_id), parse_deck_code(code)
    if request.method == "POST":
        return await _begin(request, rules, deck)
    return await plain_page(request, "deal.html", rules=rules)


async def _begin(
    request: HttpRequest, rules: RuleSet, source: Deck | Difficulty, replaces: str = ""
) -> HttpResponse:
    player = await ensure_player(request)
    terms = await start_practice(player.id, rules, source)
    await abandon(player.id, replaces)
    remember_practice(request, terms, replaces)
    return await go_to_table(request, terms)
