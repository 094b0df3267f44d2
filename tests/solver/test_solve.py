import csv
import random
from itertools import count, islice
from pathlib import Path

import pytest

from games.engine.deals import Deal
from games.engine.game import Status
from games.engine.hints import legal_moves
from games.engine.rules import RULE_SETS
from games.solver import closed_stock
from games.solver.budget import Budget
from games.solver.dealer import prove_deal
from games.solver.difficulty import Difficulty
from games.solver.solve import solve
from tests.support.decks import DEAD_END, EASY, after, game_of, trap, winning_line
from tests.support.exhaustive import winning_passes


def wins(game, verdict):
    return after(game, [move.text for move in verdict.line]).status is Status.WON


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_dead_end_is_not_winnable(rules):
    assert solve(Deal.of(RULE_SETS[rules], DEAD_END)).winnable is False


def test_a_spent_budget_says_unknown_and_never_guesses():
    assert solve(game_of(trap()).deal, budget=Budget(3)) == (None, (), None)


def test_a_line_counts_its_passes_from_the_deal():
    game = game_of(EASY, moves=[*["draw"] * 24, "recycle"])
    assert solve(game.deal, game.position, fewest_passes=True).passes == 2
    assert solve(game.deal, game.position, max_passes=1).winnable is False


def small_endgames(rules):
    """Positions on a winning line, and those that a few careless moves lead to from there."""
    chance = random.Random(rules)
    for seed in count():
        deck = prove_deal(rules, Difficulty.WINNABLE, bytes([seed]))
        on_line = game_of(deck, rules)
        for move in winning_line(deck, rules):
            on_line = game = after(on_line, move)
            for _ in range(chance.randrange(12)):
                if game.status is Status.PLAYING:
                    moves = list(legal_moves(game.deal, game.position))
                    game = after(game, chance.choice(moves).text)
            cards_left = sum(pile.bit_count() for pile in game.position[:3])
            if game.status is Status.PLAYING and cards_left <= 24:
                yield game


@pytest.mark.parametrize("rules", RULE_SETS)
def test_endgames_agree_with_a_plain_exhaustive_search(rules, monkeypatch):
    monkeypatch.setattr(closed_stock, "_EASY_POSITIONS", -1)  # So that every short cut is taken.
    verdicts = set()
    for game in islice(small_endgames(rules), 250):
        passes = winning_passes(game.deal, game.position)
        verdict = solve(game.deal, game.position, fewest_passes=True)
        assert verdict.winnable == bool(passes)
        if passes:
            assert wins(game, verdict)
        if passes and game.deal.rules.passes:
            assert verdict.passes == min(passes)
        verdicts.add(verdict.winnable)
    assert verdicts == {True, False}


@pytest.mark.parametrize("rules", RULE_SETS)
def test_whole_decks_get_the_answers_that_an_exhaustive_search_gave(rules):
    """They are our own shuffles. A separate program tried every legal move, with no pruning."""
    with Path(__file__).with_name("solved-decks.csv").open() as file:
        rows = list(csv.DictReader(file))
    answers = [int(row.get(rules) or row["classic_passes"]) for row in rows]
    assert 3 <= answers.count(0) <= len(answers) - 3
    for row, expected in zip(rows, answers, strict=True):
        game = game_of(tuple(row["deck"].split()), rules)
        verdict = solve(game.deal, fewest_passes=rules == "classic")
        assert verdict.winnable == bool(expected), row
        assert not expected or wins(game, verdict), row
        assert rules != "classic" or (verdict.passes or 0) == expected, row
