from itertools import islice

import pytest

from games.engine.game import Status
from games.engine.rules import RULE_SETS
from games.solver.dealer import WEEKDAY_BANDS, prove_daily, prove_deal
from games.solver.difficulty import LEVELS, Difficulty, level_of, win_rate
from games.solver.solve import solve
from tests.support.decks import DEAD_END, game_of, seeded_decks, winning_line
from tests.support.on_sight import engine_win_rate


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_proven_deal_comes_with_a_line_that_wins(rules):
    deck, line = prove_deal(rules, Difficulty.WINNABLE, b"seed")
    assert game_of(deck, rules, line).status is Status.WON


@pytest.mark.parametrize("rules", ["classic", "open-stock"])
def test_harder_levels_are_won_less_often_on_fresh_tries(rules):
    def mean_rate(level):
        decks = [prove_deal(rules, level, bytes([seed])).deck for seed in range(8)]
        return sum(win_rate(game_of(deck, rules).deal, 200) for deck in decks) / len(decks)

    assert [level_of(mean_rate(level)) for level in LEVELS] == list(LEVELS)


@pytest.mark.parametrize("rules", ["classic", "open-stock"])
def test_the_simulated_player_wins_as_often_as_one_who_plays_on_the_engine(rules):
    for deck in islice(filter(winning_line, seeded_decks()), 12):
        deal = game_of(deck, rules).deal
        assert win_rate(deal, 2000) == pytest.approx(engine_win_rate(deal, 300), abs=8)


def test_nobody_wins_a_dead_end_on_sight():
    assert win_rate(game_of(DEAD_END, "relaxed").deal, 20) == 0


def test_the_daily_gets_harder_through_the_week_and_its_best_score_is_proven():
    week = [prove_daily(weekday, b"week") for weekday in range(len(WEEKDAY_BANDS))]
    rates = [daily.win_rate for daily in week]
    assert rates == sorted(set(rates), reverse=True)
    for deck, _, best_score in week:
        best = game_of(deck, moves=winning_line(deck, fewest_passes=True))
        assert (best.status, best.score) == (Status.WON, best_score)
        assert solve(best.deal, max_passes=best.position.recycles).winnable is False
