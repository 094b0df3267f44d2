from hypothesis import given

from games.engine.game import result_of
from games.engine.orderings import day_order, improvement_order, race_order, ranks
from games.engine.scoring import score
from tests.support.decks import DEAD_END, EASY, EASY_LINE, game_of
from tests.support.strategies import random_games


def test_an_unwon_game_counts_where_it_first_had_its_best_score():
    best_try = ["draw", "undo", "Ks", "4d+9d"]
    result = result_of(game_of(EASY, moves=[*best_try, "undo", "4d+9d", "restart", "Ks", "finish"]))
    assert (result.cleared, result.score, result.time_ms, result.version) == (False, 15, 4000, 4)
    assert result.position == game_of(EASY, moves=best_try).position
    assert (result.undos, result.taken_back) == (1, 1)


def test_a_stuck_score_survives_a_worse_finish():
    assert result_of(game_of(DEAD_END, moves="Kc undo finish"))[:4] == (False, 5, 1000, 1)


def test_a_clear_counts_even_below_an_earlier_score():
    passes = [*["draw"] * 8, "recycle"] * 3
    game = game_of(EASY, "draw-three", [*EASY_LINE[:-1], "restart", *passes, *EASY_LINE])
    result = result_of(game)
    assert (result.cleared, result.score, result.time_ms) == (True, game.score, game.time_ms)
    assert result.score < game.peak.score
    assert improvement_order(result) < improvement_order(game.peak)


def test_a_restart_takes_back_every_move_on_the_line():
    result = result_of(game_of(EASY, moves=["draw", "draw", "undo", "Ks", "restart", *EASY_LINE]))
    assert (result.undos, result.taken_back) == (2, 3)


@given(random_games)
def test_a_result_is_a_moment_that_the_game_really_passed_through(played):
    games = played[0]
    result = result_of(games[-1])
    then = games[result.version]
    assert (then.position, then.time_ms) == (result.position, result.time_ms)
    assert score(then.deal.rules, result.position) == result.score
    assert result.cleared or result.score == max(game.score for game in games)


def test_a_race_goes_to_the_quicker_clear_and_a_board_to_the_higher_score():
    slow_815 = result_of(game_of(EASY, moves=["draw", "undo"] * 20 + EASY_LINE))
    quick_715 = result_of(game_of(EASY, moves=[*["draw"] * 24, "recycle", *EASY_LINE]))
    assert race_order(quick_715) < race_order(slow_815)
    assert day_order(slow_815, counts_taken_back=True) < day_order(
        quick_715, counts_taken_back=True
    )


def test_equal_keys_share_a_rank_even_across_the_edge_of_a_page():
    assert list(ranks([0, 1, 1, 2])) == [1, 2, 2, 4]
    assert list(ranks([1, 2], ahead=2, tied_ahead=1)) == [2, 4]
