"""Finds winnable deals: shuffles from a seed, in order, until one is proven and fits."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from games.engine.cards import Deck
from games.engine.deals import Deal, shuffle
from games.engine.game import new_game, replay
from games.engine.moves import Move, TimedMove
from games.engine.position import START
from games.engine.rules import CLASSIC, RULE_SETS
from games.solver.budget import Budget, BudgetSpent
from games.solver.daily_trial import try_as_daily
from games.solver.difficulty import LEVELS, Band, Difficulty, is_in_band
from games.solver.goals import can_win
from games.solver.layout import Layout

WEEKDAY_BANDS = (
    Band(50, 101),
    Band(35, 50),
    Band(25, 35),
    Band(17, 25),
    Band(10, 17),
    Band(3, 10),
    Band(0, 1),
)
"""How often the on-sight player clears each day's deal, Monday first."""
_PRACTICE_TRIES = 40
# Another shuffle is cheaper than a long search.
_PRACTICE_POSITIONS = 1500


class DailyDeal(NamedTuple):
    deck: Deck
    win_rate: float
    best_score: int


def prove_deal(rules_id: str, difficulty: Difficulty, seed: bytes) -> Deck:
    band = LEVELS.get(difficulty)
    for deck in _candidates(seed):
        layout = Layout(Deal.of(RULE_SETS[rules_id], deck))
        if band is None or is_in_band(layout, band, _PRACTICE_TRIES):
            with suppress(BudgetSpent):
                if can_win(layout, START, None, Budget(_PRACTICE_POSITIONS)):
                    return deck
    raise AssertionError("the candidates never end")


def prove_deals(rules_id: str, difficulty: Difficulty, seeds: Iterable[bytes]) -> list[Deck]:
    return [prove_deal(rules_id, difficulty, seed) for seed in seeds]


def prove_daily(weekday: int, seed: bytes) -> DailyDeal:
    for deck in _candidates(seed):
        deal = Deal.of(CLASSIC, deck)
        if trial := try_as_daily(deal, WEEKDAY_BANDS[weekday]):
            return DailyDeal(deck, trial.win_rate, _score_of(deal, trial.best_line))
    raise AssertionError("the candidates never end")


def _candidates(seed: bytes) -> Iterator[Deck]:
    return (shuffle(seed + index.to_bytes(4)) for index in count())


def _score_of(deal: Deal, line: tuple[Move, ...]) -> int:
    return replay(new_game(deal), (TimedMove(0, move) for move in line)).score
