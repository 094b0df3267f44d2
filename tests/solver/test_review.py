import pytest

from games.engine.game import Status
from games.engine.rules import RULE_SETS
from games.solver.review import Finding, review, turning_point
from games.solver.solve import solve
from tests.support.decks import DEAD_END, EASY, EASY_LINE, drawn, game_of, hinted_line, trap


def review_of(deck, moves, rules="classic", positions=10**6, inquiry=turning_point):
    return inquiry(rules, deck, " ".join(f"0:{move}" for move in moves), positions)


def explanation_of(found):
    return " ".join(map(str, found.explanation))


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_losing_move_is_the_one_after_the_last_winnable_position(rules):
    deck = trap(rules)
    moves = hinted_line(deck, rules)
    found = review_of(deck, moves, rules)
    assert (found.finding, found.move) == (Finding.LOST_GAME, moves[found.version])
    assert found.undos == len(moves) - found.version
    assert game_of(deck, rules, [*moves[: found.version], *found.line]).status is Status.WON
    lost = game_of(deck, rules, moves[: found.version + 1])
    assert solve(lost.deal, lost.position).winnable is False


def test_moves_that_were_undone_are_not_blamed():
    moves = hinted_line(trap())
    detour = ["draw", "undo"]
    assert review_of(trap(), detour + moves).version == review_of(trap(), moves).version + 2


def test_a_stranded_card_is_named():
    # Three 7s lie on the 6♣, so only the 7♠ can ever take it.
    deck = drawn(
        """
              6c
             7c 7d
           Kd Ks Kh
          3c Tc 4c 9c
        7h 5c 8c Ac Qc
       Ad Qd 2d Jd 3d Td
     6d 4d 9d 5d 8d 2c Jc
        """,
        stock="7s",
    )
    found = review_of(deck, ["draw", "6d+7s"], "relaxed", inquiry=review)
    reason = "After 6♦ + 7♠, too few partners are left within reach for the pyramid's "
    assert f"{reason}6♣, 7♣, 7♦ and 7♥." in explanation_of(found)


def test_a_needless_recycle_is_blamed_for_the_pass_bonus():
    found = review_of(EASY, [*["draw"] * 24, "recycle", *EASY_LINE], inquiry=review)
    assert (found.finding, found.version, found.move) == (Finding.LOST_BONUS, 24, "recycle")
    assert (found.foreseeable, found.cards) == (True, ())
    assert "began pass 2, which was not needed" in explanation_of(found)
    assert "100 more points" in explanation_of(found)


@pytest.mark.parametrize(
    ("deck", "moves", "finding"),
    [
        (EASY, EASY_LINE, Finding.PERFECT),
        (EASY, ["Ks", "finish"], Finding.STILL_WINNABLE),
        (DEAD_END, ["Kc"], Finding.UNWINNABLE),
    ],
)
def test_a_game_with_no_mistake_says_why(deck, moves, finding):
    found = review_of(deck, moves)
    assert (found.finding, found.move) == (finding, None)


def test_a_spent_budget_gives_no_guess():
    assert review_of(trap(), hinted_line(trap()), positions=2).finding is Finding.UNKNOWN
