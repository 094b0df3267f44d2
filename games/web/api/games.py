"""`/api/games` and `/api/daily`: starting games, and playing them without a socket."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from ninja import Router

from games import limits
from games.deals import dailies
from games.deals.deck_text import parse_deck
from games.engine.cards import Deck
from games.engine.moves import parse_move
from games.engine.rules import RULE_SETS
from games.play import attempts
from games.play.finding import require_game
from games.play.live_game import LiveGame
from games.play.loading import load
from games.play.ownership import require_owner
from games.play.practice import start_practice
from games.players.networks import client_network
from games.players.sessions import ensure_player, player_id_of
from games.refusals import Reason, Refused
from games.runtime.sharing import aside
from games.solver.difficulty import Difficulty, parse_difficulty
from games.web.api.answers import GameId, GameState, or_refusal
from games.web.api.bodies import DailyChoice, Moves, NewGame
from games.web.remembering import remember_practice
from games.web.requests import own_game, refusal_response, token_of

router = Router(tags=["games"])


@router.post("games", response=or_refusal(GameId))
async def new_game(request: HttpRequest, body: NewGame = NewGame()) -> GameId:
    """Starts a practice game."""
    rules = RULE_SETS[body.rules]
    source: Deck | Difficulty = parse_difficulty(rules, body.difficulty)
    if body.deck is not None:
        source = await aside(client_network(request), partial(parse_deck, body.deck))
    terms = await start_practice((await ensure_player(request)).id, rules, source)
    remember_practice(request, terms)
    return GameId(id=terms.id)


@router.post("daily", response=or_refusal(GameId))
async def daily(request: HttpRequest, body: DailyChoice = DailyChoice()) -> GameId:
    """The player's ranked attempt at today's deal, the same every time."""
    if body.day is None:
        return GameId(id=await attempts.start_attempt((await ensure_player(request)).id))
    past_day = dailies.parse_day(body.day)
    terms = await attempts.start_unranked((await ensure_player(request)).id, past_day)
    remember_practice(request, terms)
    return GameId(id=terms.id)


@router.get("games/{slug:game_id}", response=or_refusal(GameState))
async def game(request: HttpRequest, game_id: str) -> object:
    """A game as it stands, for its owner."""
    return _describe(LiveGame(await own_game(request, game_id)))


@router.post("games/{slug:game_id}/moves", response=or_refusal(GameState))
async def moves(request: HttpRequest, game_id: str, body: Moves) -> object:
    """Plays moves in order, up to the first that is refused. That refusal carries the state."""
    return await play_moves(game_id, body, await player_id_of(request.session), token_of(request))


async def play_moves(
    game_id: str, body: Moves, player_id: int | None, token: str
) -> dict[str, object] | HttpResponse:
    if len(body.moves) > limits.MOVES_PER_POST:
        raise Refused(
            Reason.TOO_LARGE, "Send at most %(most)s moves at a time.", most=limits.MOVES_PER_POST
        )
    parsed = [parse_move(text) for text in body.moves]
    found = await require_game(game_id)
    await require_owner(found.terms, player_id, token)
    await limits.spend(limits.MOVE_POSTS, game_id)
    live = LiveGame(await load(found))
    await live.close_if_late()
    try:
        for version, move in enumerate(parsed, body.version):
            await live.move(version, move)
    except Refused as refusal:
        return refusal_response(refusal, state=live.snapshot())
    finally:
        live.remember()
    return _describe(live)


def _describe(live: LiveGame) -> dict[str, object]:
    return {"state": live.snapshot(), "elapsed_ms": live.elapsed_ms()}
