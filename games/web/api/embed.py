"""`/api/embed`: games for a framed table. They use no cookie, so there is no request to forge."""

from django.http import HttpRequest
from ninja import Header, Router

from games import limits
from games.engine.cards import Deck
from games.engine.game import new_game
from games.engine.rules import RULE_SETS
from games.engine.snapshot import snapshot
from games.play.finding import require_game
from games.play.ownership import embed_token, require_owner
from games.play.practice import start_practice
from games.players.networks import client_network
from games.solver.difficulty import parse_difficulty
from games.web.api.answers import EmbeddedGame, GameState, or_refusal
from games.web.api.bodies import Moves, NewEmbeddedGame
from games.web.api.games import play_moves
from games.web.requests import TOKEN_HEADER

PREFIX = "embed/"

router = Router(tags=["embed"])

_TOKEN: str = Header("", alias=TOKEN_HEADER)  # type: ignore[type-arg]


@router.post("games", response=or_refusal(EmbeddedGame))
async def new_embedded_game(
    request: HttpRequest, body: NewEmbeddedGame = NewEmbeddedGame(), token: str = _TOKEN
) -> object:
    """Starts a game that belongs to whoever holds the token in the answer."""
    rules = RULE_SETS[body.rules]
    difficulty = parse_difficulty(rules, body.difficulty)
    network = client_network(request)
    await limits.spend(limits.EMBEDDED_GAMES, network)
    source = await _deck_of(body.again, token) if body.again else difficulty
    terms = await start_practice(None, rules, source, network=network)
    return {"id": terms.id, "token": embed_token(terms.id), "state": snapshot(new_game(terms.deal))}


@router.post("games/{slug:game_id}/moves", response=or_refusal(GameState))
async def embedded_moves(
    request: HttpRequest, game_id: str, body: Moves, token: str = _TOKEN
) -> object:
    """Plays moves in order, up to the first that is refused."""
    # Without a CSRF check, only the token may count, and never a session.
    return await play_moves(game_id, body, None, token)


async def _deck_of(game_id: str, token: str) -> Deck:
    terms = (await require_game(game_id)).terms
    await require_owner(terms, None, token)
    return terms.cards
