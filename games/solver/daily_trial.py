"""Tests whether a Classic deal is fit to be a daily: one that rewards thought over haste.

A Classic clear's score depends only on its pass: 815, 715 or 615. A *good* clear is one of the
first two, and a daily's best is always good. docs/solver.md lists the aims.
"""

import random
from collections import Counter
from itertools import count, islice
from typing import NamedTuple

from games.engine.deals import Deal
from games.engine.hints import hint
from games.engine.moves import Move
from games.engine.position import START, advance
from games.solver.budget import Budget
from games.solver.careful import play_carefully
from games.solver.difficulty import Band, on_sight_tries
from games.solver.layout import Layout
from games.solver.solve import solve

_GOOD_PASSES = (1, 2)
# The aims are "at most 15%", "at least half" and "sometimes". The bands are stricter than the aims,
# in case the tries were lucky.
_ON_SIGHT_GOOD = Band(0, 14)
_CAREFUL_CLEARS = Band(60, 101)
_CAREFUL_BEST = Band(10, 101)
# How many tries the on-sight player and the slower careful player have had after each round.
_ROUNDS = ((4, 0), (8, 0), (16, 2), (32, 6), (64, 24), (200, 50), (800, 100))
# Another shuffle is cheaper than a long search.
_PROOF_POSITIONS = 30_000

_Passes = Counter[int | None]
"""How many tries cleared in each pass. Those under None did not clear."""


class Trial(NamedTuple):
    win_rate: float
    best_line: tuple[Move, ...]


def try_as_daily(deal: Deal, band: Band) -> Trial | None:
    """None unless the deal is fit to be a daily, and the on-sight player's clears are in `band`."""
    layout = Layout(deal)
    if layout.stranded(START):
        return None
    played = _play_rounds(layout, band)
    if not played or _pass_by_hints(deal) in _GOOD_PASSES:
        return None
    on_sight, careful = played
    best = solve(deal, fewest_passes=True, budget=Budget(_PROOF_POSITIONS))
    if not best.winnable or not _CAREFUL_BEST.holds(100 * careful[best.passes] / careful.total()):
        return None
    return Trial(100 * _clears(on_sight) / on_sight.total(), best.line)


def _play_rounds(layout: Layout, band: Band) -> tuple[_Passes, _Passes] | None:
    """The results of the on-sight and the careful player, or None if they miss the aims.

    The aims are checked after each round, so most deals are dropped after a few tries.
    """
    hasty = on_sight_tries(layout)
    chance = random.Random("careful " + "".join(layout.deal.deck))
    thoughtful = (play_carefully(layout, chance).cleared_in for _ in count())
    on_sight, careful = _Passes(), _Passes()
    for hasty_total, careful_total in _ROUNDS:
        fits = _is_within if (hasty_total, careful_total) == _ROUNDS[-1] else Band.is_near
        on_sight.update(islice(hasty, hasty_total - on_sight.total()))
        if not (
            fits(band, _clears(on_sight), hasty_total)
            and fits(_ON_SIGHT_GOOD, _good_clears(on_sight), hasty_total)
        ):
            return None
        careful.update(islice(thoughtful, careful_total - careful.total()))
        if not (
            fits(_CAREFUL_CLEARS, _clears(careful), careful_total)
            and fits(_CAREFUL_BEST, _good_clears(careful), careful_total)
        ):
            return None
    return on_sight, careful


def _pass_by_hints(deal: Deal) -> int | None:
    """The pass in which following every hint clears the pyramid, or None if it does not."""
    position = START
    while move := hint(deal, position):
        position = advance(deal, position, move)
    return None if position.pyramid else position.recycles + 1


def _is_within(band: Band, wins: int, tries: int) -> bool:
    return band.holds(100 * wins / tries)


def _clears(passes: _Passes) -> int:
    return passes.total() - passes[None]


def _good_clears(passes: _Passes) -> int:
    return sum(passes[each] for each in _GOOD_PASSES)
