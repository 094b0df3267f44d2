"""How a move and its alternatives fare over seeded orders of the unseen cards."""

import math
import random
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from games.engine.deals import Deal
from games.engine.hints import legal_moves
from games.engine.moves import Move
from games.engine.position import Position, advance
from games.engine.pyramid import places_in
from games.refusals import Refused
from games.solver.budget import Budget
from games.solver.goals import can_win
from games.solver.layout import Layout

_FEWEST_ORDERS = 30
# After the fewest, a trial stops at this many orders, or this many positions searched.
_ENOUGH_WHEN_CLEAR = 100, 100_000
_ENOUGH_WHEN_CLOSE = 400, 800_000
# A move does about as well as the best if it falls short by no more than either of these shares.
_MARGIN_OF_BEST = 0.15
_MARGIN_OF_ORDERS = 0.1
_STANDARD_ERRORS = 2


class Odds(NamedTuple):
    orders: int
    played: int
    """The orders in which the move that was played succeeds."""
    best: int
    """The same for the best of the other moves."""


class Goal(NamedTuple):
    """The aim in one order of the cards: to win by the end of pass `passes`, or at all if None."""

    layout: Layout
    passes: int | None


class Trial(NamedTuple):
    odds: Odds
    best_moves: tuple[Move, ...]
    """The best alternative, after any removals that clear its way."""
    missed: list[Goal]
    """The goals that the best alternative meets, and the move played does not."""

    @property
    def is_poor_bet(self) -> bool:
        return self._gap > max(self._margin, self._noise)

    @property
    def is_close(self) -> bool:
        """Whether more orders might well change the verdict."""
        return self._gap > 2 and abs(self._gap - self._margin) < self._noise

    @property
    def _gap(self) -> int:
        return self.odds.best - self.odds.played

    @property
    def _margin(self) -> float:
        """The gap that still counts as about as good. It is 0 for a move that never succeeds."""
        orders, played, best = self.odds
        return max(_MARGIN_OF_BEST * best, _MARGIN_OF_ORDERS * orders) if played else 0

    @property
    def _noise(self) -> float:
        """The gap that chance could explain: a sign test on the orders where the moves differ."""
        return _STANDARD_ERRORS * math.sqrt(2 * len(self.missed) - self._gap)


class _Reordered(Layout):
    """The layout of another order of the stock.

    The free-stock game is the same in every order, so it shares the original's answers about that.
    """

    def __init__(self, order: Deal, original: Layout) -> None:
        super().__init__(order)
        self._original = original

    def wins_freely(self, shape: int, counts: int) -> bool:
        return self._original.wins_freely(shape, counts)


@dataclass
class _Candidate:
    moves: tuple[Move, ...]
    after: Position
    outcomes: list[bool] = field(default_factory=list)

    def try_next(self, goals: list[Goal], budget: Budget) -> None:
        layout, passes = goals[len(self.outcomes)]
        self.outcomes.append(can_win(layout, self.after, passes, budget))

    def rank(self) -> tuple[int, int]:
        return self.outcomes.count(False), -len(self.outcomes)


def as_seen(deal: Deal, unseen: int) -> Deal:
    """With the unseen cards sorted, so that nothing worked out from it depends on their order."""
    return _laid(deal, unseen, sorted(deal.deck[place] for place in places_in(unseen)))


def try_orders(
    deal: Deal,
    position: Position,
    move: Move,
    unseen: int,
    budget: Budget,
    *,
    for_bonus: bool,
    salt: str = "",
) -> Trial:
    """Plays `move` and its alternatives in many orders of the unseen cards.

    Pass a `deal` from `as_seen`. A move succeeds if it wins, or with `for_bonus` if it wins in as
    early a pass as any move can.
    """
    played = _Candidate((move,), advance(deal, position, move))
    rivals = [_Candidate(way, after) for after, way in _rivals(deal, position, move).items()]
    original, goals, at_first = Layout(deal), list[Goal](), budget.left
    for orders, order in enumerate(_orders(deal, unseen, salt), 1):
        layout = _Reordered(order, original)
        if can_win(layout, position, None, budget):
            goals.append(Goal(layout, _best_pass(layout, position, budget) if for_bonus else None))
            played.try_next(goals, budget)
        # A failure takes long to prove, so only a rival that could still be the best is tried.
        while len((best := min(rivals, key=_Candidate.rank)).outcomes) < len(goals):
            best.try_next(goals, budget)
        outcomes = zip(goals, played.outcomes, best.outcomes, strict=True)
        missed = [goal for goal, by_played, by_best in outcomes if by_best and not by_played]
        trial = Trial(Odds(orders, sum(played.outcomes), sum(best.outcomes)), best.moves, missed)
        most, positions = _ENOUGH_WHEN_CLOSE if trial.is_close else _ENOUGH_WHEN_CLEAR
        if orders >= most or (orders >= _FEWEST_ORDERS and at_first - budget.left > positions):
            break
    return trial


def _orders(deal: Deal, unseen: int, salt: str) -> Iterator[Deal]:
    cards = [deal.deck[place] for place in places_in(unseen)]
    chance = random.Random(salt + "".join(deal.deck))
    while True:
        chance.shuffle(cards)
        yield _laid(deal, unseen, cards)


def _laid(deal: Deal, places: int, cards: list[str]) -> Deal:
    deck = list(deal.deck)
    for place, card in zip(places_in(places), cards, strict=True):
        deck[place] = card
    return Deal.of(deal.rules, tuple(deck))


def _best_pass(layout: Layout, position: Position, budget: Budget) -> int | None:
    """The earliest pass that wins a winnable position, or None if every win has the same bonus."""
    rules = layout.deal.rules
    earlier = range(position.recycles + 1, rules.passes or len(rules.scoring.clear))
    return next((each for each in earlier if can_win(layout, position, each, budget)), None)


def _rivals(deal: Deal, position: Position, played: Move) -> dict[Position, tuple[Move, ...]]:
    """Where each real alternative leads, and the moves that lead there.

    A removal that only puts off the choice is followed up to the choice. Else the solver would make
    that choice knowing the cards, and taking a King first would beat either side of a coin toss.
    """
    rivals: dict[Position, tuple[Move, ...]] = {}
    reached: list[tuple[Position, tuple[Move, ...]]] = [(position, ())]
    known = {position}
    for here, way in reached:
        for move in legal_moves(deal, here):
            after = advance(deal, here, move)
            if set(move.cards) == set(played.cards) or after in known:
                continue
            known.add(after)
            if after.stock == here.stock and _commute(deal, here, move, played):
                reached.append((after, (*way, move)))
            else:
                rivals[after] = (*way, move)
    return rivals


def _commute(deal: Deal, position: Position, first: Move, second: Move) -> bool:
    try:
        one_way = advance(deal, advance(deal, position, first), second)
        return one_way == advance(deal, advance(deal, position, second), first)
    except Refused:
        return False
