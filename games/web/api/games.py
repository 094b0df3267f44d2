"""`/api/games` and `/api/daily`: starting games, and playing them without a socket."""

from django.http import HttpRequest, HttpResponse

from games import limits
from games.deals import dailies
from games.deals.deck_text import parse_deck
from games.deals.shelf import parse_difficulty
from games.engine.moves import Move, parse_move
from games.engine.rules import CLASSIC, parse_rules
from games.play import attempts
from games.play.live_game import LiveGame
from games.play.ownership import require_owner
from games.play.practice import start_practice
from games.play.recent import recent_games
from games.players.sessions import ensure_player, player_id_of, remember_practice
from games.refusals import Reason, Refused
from games.runtime import metrics
from games.web.json_input import Fields, optional, required
from games.web.requests import allow, body_of, json_response, own_game, refusal_response, token_of


@allow("POST")
async def create(request: HttpRequest) -> HttpResponse:
    body = body_of(request)
    rules, deck = parse_rules(body.get("rules", CLASSIC.id)), optional(body, "deck", str)
    difficulty = parse_difficulty(rules, optional(body, "difficulty", str))
    source = difficulty if deck is None else parse_deck(deck)
    terms = await start_practice((await ensure_player(request)).id, rules, source)
    remember_practice(request, terms)
    return json_response({"id": terms.id})


@allow("POST")
async def daily(request: HttpRequest) -> HttpResponse:
    day = optional(body_of(request), "day", str)
    if day is None:
        player = await ensure_player(request)
        return json_response({"id": await attempts.start_attempt(player.id)})
    past_day = dailies.parse_day(day)
    terms = await attempts.start_unranked((await ensure_player(request)).id, past_day)
    remember_practice(request, terms)
    return json_response({"id": terms.id})


@allow("GET")
async def state(request: HttpRequest, game_id: str) -> HttpResponse:
    return _state_response(LiveGame(await own_game(request, game_id)))


@allow("POST")
async def moves(request: HttpRequest, game_id: str) -> HttpResponse:
    return await play_moves(request, game_id, player_id_of(request.session))


async def play_moves(request: HttpRequest, game_id: str, player_id: int | None) -> HttpResponse:
    """Plays moves in order, through the same checks as the socket, up to the first refused."""
    body = body_of(request)
    first_version, parsed = required(body, "version", int), _parse_moves(body)
    live = await recent_games().resume(game_id)
    await require_owner(live.terms, player_id, token_of(request))
    await limits.spend(limits.MOVE_POSTS, game_id)
    await live.refresh()
    try:
        for version, move in enumerate(parsed, first_version):
            await live.move(version, move)
    except Refused as refusal:
        metrics.REFUSALS.labels(refusal.reason).inc()
        return refusal_response(refusal, state=live.snapshot())
    finally:
        recent_games().keep(live)
    return _state_response(live)


def _parse_moves(body: Fields) -> list[Move]:
    texts = body.get("moves")
    if not isinstance(texts, list) or not all(isinstance(text, str) for text in texts):
        raise Refused(Reason.MALFORMED, '"moves" must be a list of moves.')
    if len(texts) > limits.MOVES_PER_POST:
        raise Refused(Reason.TOO_LARGE, f"Send at most {limits.MOVES_PER_POST} moves at a time.")
    return [parse_move(text) for text in texts]


def _state_response(live: LiveGame) -> HttpResponse:
    return json_response({"state": live.snapshot(), "elapsed_ms": live.elapsed_ms()})
