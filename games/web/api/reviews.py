"""The solver's help with a game, and what can be done with one that is over."""

from django.http import HttpRequest, HttpResponseBase
from ninja import Router

from games import limits
from games.coaching import disclosing, reviews
from games.coaching.coach import advise
from games.engine.deals import deck_code
from games.engine.moves import move_label
from games.engine.snapshot import snapshot
from games.play.finding import require_game
from games.players.networks import client_network
from games.players.sessions import ensure_player, player_id_of
from games.races.challenges import challenge_from
from games.web.api.answers import Advice, ChallengeLink, GameId, Link, Replay, Review, or_refusal
from games.web.api.bodies import StartingPoint
from games.web.links import shared_link
from games.web.long_answers import long_json_response
from games.web.remembering import remember_practice
from games.web.requests import own_game
from games.web.wording import text_of, words

router = Router(tags=["reviews"])


@router.post("games/{slug:game_id}/coach", response=or_refusal(Advice))
async def coach(request: HttpRequest, game_id: str) -> object:
    """Whether a practice game can still be won, and how."""
    stored = await own_game(request, game_id)
    return await advise((await ensure_player(request)).id, stored)


@router.get("games/{slug:game_id}/replay", response=or_refusal(Replay))
async def replay(request: HttpRequest, game_id: str) -> HttpResponseBase:
    """A final game as its player saw it, before the moves and after each."""
    network = client_network(request)
    await limits.spend(limits.REPLAYS, network)
    found = await require_game(game_id)
    frames = await reviews.replay_of(found, await player_id_of(request.session))
    content = {"rules": found.terms.rules, "frames": map(_describe, frames)}
    return await long_json_response(request, network, lambda: content)


@router.post("games/{slug:game_id}/review", response=or_refusal(Review))
async def review(request: HttpRequest, game_id: str) -> object:
    """The move that lost a final game or its best score, whether it was luck, and what wins."""
    found = await require_game(game_id)
    verdict, line = await reviews.review_of(found, (await ensure_player(request)).id)
    return {
        "finding": verdict.finding,
        "version": verdict.version,
        "move": verdict.move,
        "explanation": " ".join(map(words, verdict.explanation)),
        "line": [_describe(frame) for frame in line],
        "foreseeable": verdict.foreseeable,
        "cards": list(verdict.cards),
        "odds": verdict.odds and verdict.odds._asdict(),
        "advice": verdict.advice and words(verdict.advice),
    }


@router.post("games/{slug:game_id}/again", response=or_refusal(GameId))
async def again(
    request: HttpRequest, game_id: str, body: StartingPoint = StartingPoint()
) -> GameId:
    """Starts a practice game on the same deal, from a version of this one."""
    found = await require_game(game_id)
    player = await ensure_player(request)
    terms = await disclosing.start_again(found, player.id, body.version or 0)
    remember_practice(request, terms)
    return GameId(id=terms.id)


@router.get("games/{slug:game_id}/link", response=or_refusal(Link))
async def deal_link(request: HttpRequest, game_id: str) -> Link:
    """A link to the game's deal."""
    found = await require_game(game_id)
    deck = await disclosing.disclose_deck(found, await player_id_of(request.session))
    return Link(url=shared_link(request, "deal", found.terms.rules, deck_code(deck)))


@router.post("games/{slug:game_id}/challenge", response=or_refusal(ChallengeLink))
async def challenge(request: HttpRequest, game_id: str) -> ChallengeLink:
    """Makes a final game a challenge, the same one every time."""
    code = await challenge_from(await own_game(request, game_id))
    return ChallengeLink(code=code, url=shared_link(request, "challenge", code))


def _describe(frame: reviews.Frame) -> dict[str, object]:
    move, game = frame
    return {
        "move": move and move.text,
        "label": text_of(move_label(move)) if move else "",
        "time_ms": game.time_ms,
        "state": snapshot(game),
    }
