"""Finds the Climb's stages with the solver, and writes games/deals/climb.csv.

python -m scripts.find_stages

It is seeded, so it finds the same stages every time.
"""

import csv
import random
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from games.deals.climb import (
    CHAPTERS,
    ENDGAMES_PER_CHAPTER,
    STAGES_FILE,
    STAGES_PER_CHAPTER,
    Idea,
    Stage,
)
from games.engine.deals import Deal, shuffle
from games.engine.position import START, Position
from games.engine.rules import CLASSIC
from games.solver.difficulty import win_rate
from games.solver.solve import solve
from scripts.stages.endgames import random_endgame
from scripts.stages.traps import idea_of_trap

TRIES = 1000
_ROUGH_TRIES = 40
_ROUGH_ERROR = 15
_EASIEST, _HARDEST = 98, 2
_WHOLE_DEALS = len(CHAPTERS) * (STAGES_PER_CHAPTER - ENDGAMES_PER_CHAPTER)
_STEP = (_EASIEST - _HARDEST) / (_WHOLE_DEALS - 1)
# Cards in the pyramid, and in the stock and waste, for each endgame of a chapter.
_SIZES = ((5, 3), (6, 4), (6, 4), (8, 4), (9, 5), (10, 6), (12, 6), (14, 7))
_LAST_PASS_IDEAS = (Idea.TWINS, Idea.WASTE_FIRST, Idea.KEEP_WASTE)
_CANDIDATES_OF_A_SIZE = 20_000


def find_endgame(number: int, idea: Idea, in_pyramid: int, in_talon: int) -> Stage:
    chance, recycles = random.Random(f"stage {number}"), 2 if idea in _LAST_PASS_IDEAS else 1
    for candidate in count():
        more = candidate // _CANDIDATES_OF_A_SIZE  # Some ideas need more cards than others.
        deal, start = random_endgame(chance, in_pyramid + more, in_talon + more // 2, recycles)
        if idea_of_trap(deal, start) is idea:
            return Stage(number, deal.deck, start[:4], _fewest_passes(deal, start), None)
    raise AssertionError("the candidates never end")


def find_whole_deal(number: int, wanted_rate: float) -> Stage:
    for candidate in count():
        deal = Deal.of(CLASSIC, shuffle(f"stage {number}, shuffle {candidate}".encode()))
        if abs(win_rate(deal, _ROUGH_TRIES) - wanted_rate) < _ROUGH_ERROR:
            rate = win_rate(deal, TRIES)
            if abs(rate - wanted_rate) < _STEP / 2:
                return Stage(number, deal.deck, (), _fewest_passes(deal, START), rate)
    raise AssertionError("the candidates never end")


def find_stages() -> Iterator[Stage]:
    numbers, rates = count(1), count(_EASIEST, -_STEP)
    for chapter in CHAPTERS:
        for size in _SIZES:
            yield find_endgame(next(numbers), chapter.idea, *size)
        for _ in range(STAGES_PER_CHAPTER - ENDGAMES_PER_CHAPTER):
            yield find_whole_deal(next(numbers), next(rates))


def _fewest_passes(deal: Deal, start: Position) -> int:
    passes = solve(deal, start, fewest_passes=True).passes
    assert passes
    return passes


def main() -> None:
    rows = [
        stage._replace(deck=" ".join(stage.deck), endgame=" ".join(map(str, stage.endgame)))
        for stage in find_stages()
    ]
    with Path(str(STAGES_FILE)).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([Stage._fields, *rows])


if __name__ == "__main__":
    main()
