"""Judges whether a move that lost could have been foreseen from the cards seen before it."""

from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from games.engine.cards import Card
from games.engine.deals import Deal
from games.engine.history import Step
from games.engine.position import Position, advance
from games.engine.pyramid import places_in
from games.engine.rules import RELAXED
from games.phrases import Phrase
from games.solver import explanations
from games.solver.budget import Budget, BudgetSpent
from games.solver.doomed import crowned, doomed_places, families_of
from games.solver.goals import can_win
from games.solver.layout import Layout
from games.solver.odds import Odds, Trial, as_seen, try_orders

_MOST_CARDS_NAMED = 8
"""A sentence lists no more than this. In Strict, a loss can involve most of the deck."""
_ORDERS_SEARCHED_FOR_CARDS = 8
_POSITIONS_FOR_CARDS = 300_000
"""The budget for finding the cards at risk. If it runs out, the verdict still stands."""


class Foresight(NamedTuple):
    foreseeable: bool
    sentences: tuple[Phrase, ...]
    """The reasons. They name no unseen card and no better move, so an open daily can show them."""
    cards: tuple[Card, ...] = ()
    odds: Odds | None = None
    advice: Phrase | None = None
    """A sentence that names a better move."""


def judge(
    deal: Deal, step: Step, seen: int, passes: int | None, budget: Budget, salt: str = ""
) -> Foresight:
    """Judges a `step` that lost the game, or the chance to win by the end of pass `passes`.

    `seen` has the places of the stock cards seen before it. Another `salt` gives other orders of
    the unseen cards. Raises `BudgetSpent`.
    """
    unseen = step.position.stock & ~seen
    deal = as_seen(deal, unseen)
    after = advance(deal, step.position, step.move)
    if verdict := _lost_in_free_stock(deal, step, after, budget):
        return verdict
    if verdict := _lost_on_known_cards(deal, step, after, unseen, passes, budget):
        return verdict
    for_bonus = passes is not None
    trial = try_orders(
        deal, step.position, step.move, unseen, budget, for_bonus=for_bonus, salt=salt
    )
    figures = explanations.chances(trial.odds, for_bonus)
    if not trial.is_poor_bet:
        return Foresight(False, (explanations.bad_luck(), figures), (), trial.odds)
    cards = _most_at_risk(deal, trial, step, after, unseen)
    sentences = explanations.poor_bet(step.move, cards), figures
    return Foresight(True, sentences, cards, trial.odds, explanations.best_bet(trial.best_moves))


def _lost_in_free_stock(
    deal: Deal, step: Step, after: Position, budget: Budget
) -> Foresight | None:
    """The verdict if the move loses even with every stock card in reach, or else None."""
    layout = Layout(deal)
    if layout.wins_freely_from(after):
        return None
    if cards := _cards(deal, layout.stranded(after)):
        return Foresight(True, (explanations.stranded(step.move, cards),), cards)
    free = deal._replace(rules=RELAXED)
    cards = _cards(deal, doomed_places(free, after, None, _suspects(deal, step, after), budget))
    return Foresight(True, (explanations.deadlocked(step.move, cards),), cards)


def _lost_on_known_cards(
    deal: Deal, step: Step, after: Position, unseen: int, passes: int | None, budget: Budget
) -> Foresight | None:
    """The verdict if the move loses in every order of the unseen cards. None if not proven."""
    known = deal
    if len({deal.values[place] for place in places_in(unseen)}) > 1:
        # The best pass depends on the unseen cards, and extra Kings make Draw Three's search slow.
        if passes is not None or deal.rules.draw > 1:
            return None
        known = crowned(deal, families_of(deal, unseen))
        if can_win(Layout(known), after, None, budget):
            return None
    if passes is not None and after.recycles >= passes:
        return Foresight(True, (explanations.pass_too_many(after.recycles + 1),))
    places = 0
    with suppress(BudgetSpent):  # The verdict is certain, with or without its cards.
        places = doomed_places(known, after, passes, _suspects(deal, step, after), budget) & ~unseen
    cards = _cards(deal, places) if places.bit_count() <= _MOST_CARDS_NAMED else ()
    return Foresight(True, (explanations.out_of_time(step.move, cards, passes is not None),), cards)


def _most_at_risk(
    deal: Deal, trial: Trial, step: Step, after: Position, unseen: int
) -> tuple[Card, ...]:
    """The seen cards that are most often doomed where a better move would have saved them."""
    suspects, budget = _suspects(deal, step, after), Budget(_POSITIONS_FOR_CARDS)
    times = Counter[int]()
    with suppress(BudgetSpent):
        for layout, passes in trial.missed[:_ORDERS_SEARCHED_FOR_CARDS]:
            doomed = doomed_places(layout.deal, after, passes, suspects, budget)
            times.update(places_in(doomed & ~unseen))
    most = max(times.values(), default=0)
    riskiest = [place for place in sorted(times) if times[place] == most]
    return tuple(deal.deck[place] for place in riskiest[:_MOST_CARDS_NAMED])


def _suspects(deal: Deal, step: Step, after: Position) -> set[int]:
    """The families of the cards that a move removed, or of the one that it buried."""
    before = step.position
    gone = (before.pyramid | before.stock | before.waste) ^ (
        after.pyramid | after.stock | after.waste
    )
    return families_of(deal, gone or 1 << before.waste.bit_length() >> 1)


def _cards(deal: Deal, places: int) -> tuple[Card, ...]:
    return tuple(deal.deck[place] for place in places_in(places))
