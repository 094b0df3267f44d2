"""What the owner of a game may see of it. No other code turns a live game into cards."""

from collections.abc import Callable
from functools import cache
from operator import itemgetter

from games.engine.cards import Card
from games.engine.game import Game, Status
from games.engine.position import START, passes_left
from games.engine.pyramid import PLACES, places_in
from games.engine.rules import RuleSet

Snapshot = dict[str, object]


def snapshot(game: Game) -> Snapshot:
    rules, deck = game.deal.rules, game.deal.deck
    position = game.position
    # The stock is turned in order, so the cards already seen are always the next ones.
    stock_seen = [deck[place] for place in places_in(position.stock & game.seen)]
    state: Snapshot = {
        "type": "state",
        "version": game.version,
        "status": str(game.status),
        "score": game.score,
        "best_score": game.peak.score,
        "passes_left": passes_left(rules, position),
        "pyramid": [*_cards_of(position.pyramid)((*deck, None))],
        "stock": position.stock.bit_count(),
        "stock_seen": stock_seen,
        "waste": [deck[place] for place in places_in(position.waste)],
        "undoable": 0 if game.is_final else game.undoable,
        "taken_back": game.taken_back,
        "hint": game.hint and game.hint.text,
    }
    if rules.open_stock:
        state["stock_top"] = stock_seen[0] if stock_seen else None
    if game.is_paused:
        state["paused"] = True
    if game.is_final:
        state["time_ms"] = game.time_ms
    return state


def waiting_snapshot(rules: RuleSet) -> Snapshot:
    """The snapshot of a race's game before the start, when it has no cards yet."""
    return {
        "type": "state",
        "version": 0,
        "status": Status.WAITING.value,
        "score": rules.scoring.start,
        "best_score": rules.scoring.start,
        "passes_left": passes_left(rules, START),
        "pyramid": [None] * PLACES,
        "stock": 0,
        "stock_seen": [],
        "waste": [],
        "undoable": 0,
        "taken_back": 0,
        "hint": None,
    }


@cache
def _cards_of(shape: int) -> Callable[[tuple[Card | None, ...]], tuple[Card | None, ...]]:
    """Gives a function that picks the cards of a pyramid of this shape out of a deck.

    Pass it the deck with a None appended, which it picks for each empty place.
    """
    return itemgetter(*(place if shape >> place & 1 else -1 for place in range(PLACES)))
