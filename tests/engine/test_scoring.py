import pytest

from games.engine.scoring import score_parts
from tests.support.decks import EASY, EASY_LINE, game_of

A_PASS = [*["draw"] * 24, "recycle"]


@pytest.mark.parametrize(("recycles", "score"), [*enumerate([815, 715, 615, 515, 415, 415])])
def test_a_relaxed_clear_loses_a_hundred_a_pass_down_to_a_floor(recycles, score):
    assert game_of(EASY, "relaxed", A_PASS * recycles + EASY_LINE).score == score


@pytest.mark.parametrize(
    ("rules", "bottom_row", "clear"),
    [
        ("classic", 7 * 5 + 25, 815),
        ("thirteens", 4 * 13, 16 * 13 + 100),
        ("open-stock", 4 * 5 + 25, 16 * 5 + 25 + 50 + 75 + 100 + 150 + 250 + 500),
        ("strict", 7, 28),
        ("draw-three", -28 + 4 * 13, -28 + 16 * 13),
    ],
)
def test_each_rule_set_scores_its_own_way(rules, bottom_row, clear):
    assert game_of(EASY, rules, EASY_LINE[:4]).score == bottom_row
    assert game_of(EASY, rules, EASY_LINE).score == clear


def test_a_waste_card_scores_nothing_in_classic():
    assert EASY[28:32] == ("Ah", "2h", "3h", "4h")
    assert game_of(EASY, moves=[*["draw"] * 4, "4h+9d"]).score == 5


def test_draw_three_charges_for_turning_and_recycling():
    assert game_of(EASY, "draw-three", [*["draw"] * 8, "recycle"]).score == -28 - 24 - 5


def test_a_score_is_explained_by_its_parts():
    game = game_of(EASY, moves=A_PASS + EASY_LINE)
    parts = [(str(name), points) for name, points in score_parts(game.deal.rules, game.position)]
    assert parts == [("Pyramid cards", 140), ("Rows emptied", 175), ("Clear bonus", 400)]
