"""Ways into a practice game: a new deal, a typed deck, or a deal's link."""

from django.http import HttpRequest, HttpResponse

from frontend.pages.rendering import field, page, see
from games.deals.deck_text import parse_deck
from games.deals.shelf import parse_difficulty
from games.engine.cards import Deck
from games.engine.deals import parse_deck_code
from games.engine.rules import CLASSIC, RULE_SETS, RuleSet, parse_rules
from games.play.practice import abandon, start_practice
from games.players.sessions import ensure_player, remember_practice, visitor
from games.refusals import Refused
from games.solver.difficulty import Difficulty
from games.web.requests import allow


@allow("POST")
async def play(request: HttpRequest) -> HttpResponse:
    rules = parse_rules(field(request, "rules") or CLASSIC.id)
    difficulty = parse_difficulty(rules, field(request, "difficulty") or None)
    return await _begin(request, rules, difficulty)


@allow("GET", "POST")
async def typed_deck(request: HttpRequest) -> HttpResponse:
    typed, fault = field(request, "deck"), ""
    rules = parse_rules(field(request, "rules") or request.session.get("rules", CLASSIC.id))
    if request.method == "POST":
        try:
            deck = parse_deck(typed)
        except Refused as refusal:
            fault = str(refusal)
        else:
            return await _begin(request, rules, deck)
    return page(
        request,
        "deck.html",
        await visitor(request),
        400 if fault else 200,
        typed=typed,
        fault=fault,
        rules=rules,
        rule_sets=RULE_SETS.values(),
    )


@allow("GET", "POST")
async def linked_deal(request: HttpRequest, rules_id: str, code: str) -> HttpResponse:
    rules, deck = parse_rules(rules_id), parse_deck_code(code)
    if request.method == "POST":
        return await _begin(request, rules, deck)
    return page(request, "deal.html", await visitor(request), rules=rules)


async def _begin(request: HttpRequest, rules: RuleSet, source: Deck | Difficulty) -> HttpResponse:
    player = await ensure_player(request)
    terms = await start_practice(player.id, rules, source)
    if replaced := field(request, "replaces"):
        await abandon(player.id, replaced)
    remember_practice(request, terms)
    return see(f"/games/{terms.id}")
