from itertools import islice, pairwise

import pytest

from games.engine.game import Status
from games.engine.rules import RULE_SETS
from games.solver.dealer import WEEKDAY_BANDS, prove_daily, prove_deal
from games.solver.difficulty import LEVELS, Difficulty, level_of, win_rate
from games.solver.solve import solve
from tests.support.careful import engine_passes
from tests.support.decks import DEAD_END, game_of, hinted_line, seeded_decks, winning_line
from tests.support.on_sight import engine_win_rate


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_proven_deal_has_a_line_that_wins(rules):
    deck = prove_deal(rules, Difficulty.WINNABLE, b"seed")
    assert game_of(deck, rules, winning_line(deck, rules)).status is Status.WON


@pytest.mark.parametrize("rules", ["classic", "open-stock"])
def test_harder_levels_are_won_less_often_on_fresh_tries(rules):
    def mean_rate(level):
        decks = [prove_deal(rules, level, bytes([seed])) for seed in range(8)]
        return sum(win_rate(game_of(deck, rules).deal, 200) for deck in decks) / len(decks)

    assert [level_of(mean_rate(level)) for level in LEVELS] == list(LEVELS)


@pytest.mark.parametrize("rules", ["classic", "open-stock"])
def test_the_simulated_player_wins_as_often_as_one_who_plays_on_the_engine(rules):
    for deck in islice(filter(winning_line, seeded_decks()), 12):
        deal = game_of(deck, rules).deal
        assert win_rate(deal, 2000) == pytest.approx(engine_win_rate(deal, 300), abs=8)


@pytest.mark.parametrize("level", LEVELS)
def test_a_deal_of_a_level_is_in_its_band_on_all_its_tries(level):
    deals = [game_of(prove_deal("classic", level, bytes([seed]))).deal for seed in range(40)]
    assert {level_of(win_rate(deal, 40)) for deal in deals} == {level}


def test_nobody_wins_a_dead_end_on_sight():
    assert win_rate(game_of(DEAD_END, "relaxed").deal, 20) == 0


@pytest.fixture(scope="module")
def week():
    return [prove_daily(weekday, b"week") for weekday in range(len(WEEKDAY_BANDS))]


def test_the_daily_gets_harder_through_the_week_and_its_best_score_is_proven(week):
    rates = [daily.win_rate for daily in week]
    assert rates == sorted(set(rates), reverse=True)
    for deck, _, best_score in week:
        best = game_of(deck, moves=winning_line(deck, fewest_passes=True))
        assert (best.status, best.score) == (Status.WON, best_score)
        assert solve(best.deal, max_passes=best.position.recycles).winnable is False


def test_monday_is_easy_and_sunday_hard_whatever_the_seed():
    monday, *_, sunday = WEEKDAY_BANDS
    assert (level_of(monday.low), level_of(sunday.high)) == (Difficulty.EASY, Difficulty.HARD)
    assert all(later.high <= earlier.low for earlier, later in pairwise(WEEKDAY_BANDS))


def test_a_daily_rewards_thought_on_fresh_tries(week):
    for deck, rate, best_score in week:
        deal, best_pass = game_of(deck).deal, {815: 1, 715: 2}[best_score]
        on_sight, careful = engine_passes(deal, 0, 400), engine_passes(deal, 1, 100)
        assert game_of(deck, moves=hinted_line(deck)).score < best_score
        assert on_sight[best_pass] / 4 <= 15
        assert 100 - on_sight[None] / 4 == pytest.approx(rate, abs=8)
        assert careful[None] <= 50
        assert careful[best_pass] > 0


def test_a_seed_always_gives_the_same_daily(week):
    assert prove_daily(6, b"week") == week[6] != prove_daily(6, b"another week")
