"""The solver's help with a game, and what can be done with one that is over."""

import asyncio

from django.http import HttpRequest, HttpResponse

from games import limits
from games.coaching import reviews
from games.coaching.coach import advise
from games.coaching.withholding import require_disclosable
from games.engine.deals import deck_code
from games.engine.game import new_game
from games.models import Kind
from games.play.loading import load_game
from games.play.ownership import is_owner
from games.players.networks import client_network
from games.players.sessions import ensure_player, player_id_of, remember_practice
from games.races.challenges import challenge_from
from games.web.json_input import optional
from games.web.links import public_url
from games.web.requests import allow, body_of, json_response, own_game


@allow("POST")
async def coach(request: HttpRequest, game_id: str) -> HttpResponse:
    stored = await own_game(request, game_id)
    return json_response(await advise((await ensure_player(request)).id, stored))


@allow("GET")
async def replay(request: HttpRequest, game_id: str) -> HttpResponse:
    await limits.spend(limits.REPLAYS, client_network(request))
    stored = await load_game(game_id)
    await reviews.require_viewable(stored, player_id_of(request.session))
    frames = await asyncio.to_thread(reviews.frames, new_game(stored.terms.deal), stored.log)
    return json_response({"rules": stored.terms.rules, "frames": frames})


@allow("POST")
async def review(request: HttpRequest, game_id: str) -> HttpResponse:
    stored = await load_game(game_id)
    return json_response(await reviews.review_of(stored, (await ensure_player(request)).id))


@allow("POST")
async def again(request: HttpRequest, game_id: str) -> HttpResponse:
    version = optional(body_of(request), "version", int) or 0
    stored = await load_game(game_id)
    terms = await reviews.start_again(stored, (await ensure_player(request)).id, version)
    remember_practice(request, terms)
    return json_response({"id": terms.id})


@allow("GET")
async def deal_link(request: HttpRequest, game_id: str) -> HttpResponse:
    stored, player_id = await load_game(game_id), player_id_of(request.session)
    terms = stored.terms
    if terms.kind is not Kind.PRACTICE or not await is_owner(terms, player_id):
        await reviews.require_viewable(stored, player_id)
    await require_disclosable(terms.cards, player_id)
    return json_response(
        {"url": public_url(request, f"/deal/{terms.rules}/{deck_code(terms.cards)}")}
    )


@allow("POST")
async def challenge(request: HttpRequest, game_id: str) -> HttpResponse:
    code = await challenge_from(await own_game(request, game_id))
    return json_response({"code": code, "url": public_url(request, f"/challenge/{code}")})
