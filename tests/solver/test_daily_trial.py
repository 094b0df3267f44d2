"""Each deck here falls short of a daily in one way only."""

from itertools import islice

from games.solver import daily_trial
from games.solver.daily_trial import try_as_daily
from games.solver.difficulty import Band
from games.solver.solve import solve
from tests.support.careful import engine_passes
from tests.support.decks import game_of, hinted_line, seeded_decks

ANY_RATE = Band(0, 101)


def deal_number(number):
    return game_of(next(islice(seeded_decks(), number, None))).deal


def test_a_deal_whose_best_score_is_615_is_no_daily():
    deal = deal_number(9)
    assert solve(deal, fewest_passes=True).passes == 3
    assert try_as_daily(deal, ANY_RATE) is None


def test_a_deal_whose_best_score_the_hints_reach_is_no_daily():
    deal = deal_number(1140)
    assert game_of(deal.deck, moves=hinted_line(deal.deck)).score == 715
    assert try_as_daily(deal, ANY_RATE) is None


def test_a_deal_whose_best_score_is_often_reached_on_sight_is_no_daily():
    deal = deal_number(28)
    assert engine_passes(deal, 0, 100)[2] > 15
    assert try_as_daily(deal, ANY_RATE) is None


def test_a_deal_that_the_careful_player_loses_about_as_often_as_not_is_no_daily():
    deal = deal_number(450)
    assert engine_passes(deal, 1, 100)[None] > 50
    assert try_as_daily(deal, ANY_RATE) is None


def test_a_deal_whose_best_score_the_careful_player_never_reaches_is_no_daily():
    deal = deal_number(524)
    assert solve(deal, fewest_passes=True).passes == 1
    assert engine_passes(deal, 1, 50) == {2: 50}
    assert try_as_daily(deal, ANY_RATE) is None


def test_a_deal_whose_proof_is_long_is_passed_over(monkeypatch):
    deal = deal_number(574)
    assert try_as_daily(deal, ANY_RATE)
    monkeypatch.setattr(daily_trial, "_PROOF_POSITIONS", 10)
    assert try_as_daily(deal, ANY_RATE) is None


def test_a_rate_is_near_a_band_only_until_enough_tries_say_otherwise():
    band = Band(25, 35)
    assert [band.is_near(0, tries) for tries in (0, 4, 8)] == [True, True, False]
    assert [band.is_near(tries // 2, tries) for tries in (8, 64)] == [True, False]
