"""Lines for the Climb's stages."""

from games.deals.climb import stage_numbered
from games.engine.hints import hint
from games.solver.solve import solve


def best_line(number):
    stage = stage_numbered(number)
    return [move.text for move in solve(stage.deal, stage.start, fewest_passes=True).line]


def trap_of(number):
    stage = stage_numbered(number)
    return hint(stage.deal, stage.start).text


def line_with_a_wasted_pass(number):
    """A win that first goes through the stock for nothing. The endgame must have a spare pass."""
    stage = stage_numbered(number)
    start = stage.start
    later = start._replace(stock=start.stock | start.waste, waste=0, recycles=start.recycles + 1)
    moves = [move.text for move in solve(stage.deal, later).line]
    return ["draw"] * start.stock.bit_count() + ["recycle", *moves]
