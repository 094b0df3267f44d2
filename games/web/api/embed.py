"""`/api/embed`: games for a framed table. They use no cookie, so there is no request to forge."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt

from games import limits
from games.deals.shelf import parse_difficulty
from games.engine.cards import Deck
from games.engine.rules import CLASSIC, parse_rules
from games.play.live_game import LiveGame
from games.play.loading import load_game
from games.play.ownership import embed_token, require_owner
from games.play.practice import start_practice
from games.players.networks import client_network
from games.web.api.games import play_moves
from games.web.json_input import optional
from games.web.requests import allow, body_of, json_response, token_of


@csrf_exempt
@allow("POST")
async def create(request: HttpRequest) -> HttpResponse:
    body = body_of(request)
    rules = parse_rules(body.get("rules", CLASSIC.id))
    difficulty = parse_difficulty(rules, optional(body, "difficulty", str))
    await limits.spend(limits.EMBEDDED_GAMES, client_network(request))
    again = optional(body, "again", str)
    source = await _deck_of(request, again) if again else difficulty
    terms = await start_practice(None, rules, source)
    state = LiveGame(await load_game(terms.id)).snapshot()
    return json_response({"id": terms.id, "token": embed_token(terms.id), "state": state})


@csrf_exempt
@allow("POST")
async def moves(request: HttpRequest, game_id: str) -> HttpResponse:
    # Without a CSRF check, only the token may count, and never a session.
    return await play_moves(request, game_id, None)


async def _deck_of(request: HttpRequest, game_id: str) -> Deck:
    terms = (await load_game(game_id)).terms
    await require_owner(terms, None, token_of(request))
    return terms.cards
