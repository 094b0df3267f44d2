"""`/api/offline-games`."""

from functools import partial

from django.http import HttpRequest
from ninja import Router

from games import clock
from games.codes import id_for_key
from games.deals.climb import stage_numbered
from games.deals.deck_text import parse_deck
from games.engine.rules import CLASSIC, RULE_SETS
from games.models import Kind
from games.play.offline import parse_offline_log, save_offline_game
from games.play.terms import Terms
from games.players.networks import client_network
from games.players.sessions import ensure_player, owner_mark, visitor
from games.refusals import Reason, Refused
from games.runtime.sharing import aside
from games.solver.difficulty import parse_difficulty
from games.web.api.answers import GameId, or_refusal
from games.web.api.bodies import OfflineGame

router = Router(tags=["games"])

_SHORTEST_KEY = 16
_OLDEST_MS = 400 * clock.DAY


@router.post("offline-games", response=or_refusal(GameId))
async def offline_game(request: HttpRequest, body: OfflineGame) -> GameId:
    """Replays a finished practice game that was played without the server, and saves it once."""
    if len(body.key) < _SHORTEST_KEY:
        raise Refused(
            Reason.MALFORMED, "A key has at least %(least)s characters.", least=_SHORTEST_KEY
        )
    if (body.deck is None) == (body.stage is None):
        raise Refused(Reason.MALFORMED, "Give either a deck or a stage.")
    await visitor(request)
    if body.owner not in ("", owner_mark(request)):
        raise Refused(
            Reason.FORBIDDEN,
            "This game belongs to another player. If it is yours, use the device you began on.",
        )
    network = client_network(request)
    stage = None if body.stage is None else stage_numbered(body.stage)
    rules = CLASSIC if stage else RULE_SETS[body.rules]
    difficulty = parse_difficulty(rules, body.difficulty) if body.difficulty and not stage else ""
    deck = stage.deck if stage else await aside(network, partial(parse_deck, body.deck or ""))
    log = await aside(network, partial(parse_offline_log, body.log))
    now = clock.now_ms()
    terms = Terms(
        id=id_for_key(body.key),
        kind=Kind.PRACTICE,
        owner=(await ensure_player(request)).id,
        rules=rules.id,
        deck=" ".join(deck),
        started_at=now - min(max(body.age_ms, 0), _OLDEST_MS),
        closes_at=now,
        difficulty=str(difficulty),
        stage=body.stage,
        endgame=stage.endgame if stage else (),
    )
    return GameId(id=(await save_offline_game(terms, log)).game_id)
