import pytest

from games.engine.game import MAX_MOVES, Status
from games.engine.snapshot import snapshot
from games.refusals import Reason, Refused
from tests.support.decks import DEAD_END, EASY, EASY_LINE, after, drawn, game_of

DECK = drawn(
    """
          .
         . .
        . . .
       . . . .
      . . . . .
    7h . . . . 8d
  6s Kh 6d 7c 5h 4h Qs
    """,
    stock="9s Ah 8s Kd 5s",
)
A_PASS = ["draw"] * 24


def refusal(game, move):
    with pytest.raises(Refused) as caught:
        after(game, move)
    return caught.value


def test_a_pair_leaves_in_either_order_and_a_king_alone():
    for pair in ("6d+7c", "7c+6d"):
        bottom_row = snapshot(game_of(DECK, moves=f"{pair} Kh"))["pyramid"][21:]
        assert bottom_row == ["6s", None, None, None, "5h", "4h", "Qs"]


def test_a_card_never_pairs_with_its_own_cover():
    refused = refusal(game_of(DECK, moves="Kh"), "6s+7h")
    assert (refused.reason, str(refused)) == (Reason.COVERED, "7♥ is covered by 6♠.")


def test_a_card_is_playable_once_both_covers_are_gone():
    assert snapshot(game_of(DECK, moves="Kh 6s+7c 7h+6d"))["pyramid"][15] is None


def test_a_refused_pair_says_its_total():
    assert str(refusal(game_of(DECK), "5h+7c")) == "5♥ and 7♣ total 12, not 13."


@pytest.mark.parametrize(
    ("before", "move", "reason"),
    [
        ("", "6d", Reason.NOT_THIRTEEN),
        ("", "Kh+Kh", Reason.NOT_THIRTEEN),
        ("Kh", "Kh", Reason.NOT_PLAYABLE),
        ("", "9s+4h", Reason.NOT_PLAYABLE),
        ("draw draw", "9s+4h", Reason.NOT_PLAYABLE),
        ("draw", "recycle", Reason.STOCK_NOT_EMPTY),
        (A_PASS, "draw", Reason.STOCK_EMPTY),
        ([*A_PASS, "recycle", *A_PASS, "recycle", *A_PASS], "recycle", Reason.NO_PASSES_LEFT),
        ("", "undo", Reason.NOTHING_TO_UNDO),
        ("finish", "draw", Reason.GAME_OVER),
        ("", "7x", Reason.UNREADABLE_MOVE),
        ("", "6d+7c+Kh", Reason.UNREADABLE_MOVE),
    ],
)
def test_an_illegal_move_is_refused_with_its_reason(before, move, reason):
    assert refusal(game_of(DECK, moves=before), move).reason is reason


def test_the_card_under_the_wastes_top_is_playable_again():
    assert snapshot(game_of(DECK, moves="draw draw Ah+Qs 9s+4h"))["waste"] == []


def test_a_recycle_keeps_the_order_and_draws_nothing():
    recycled = game_of(DECK, moves=[*A_PASS, "recycle"])
    state = snapshot(recycled)
    assert (state["stock"], state["waste"], state["passes_left"]) == (24, [], 1)
    assert snapshot(after(recycled, "draw draw"))["waste"] == ["9s", "Ah"]


def test_relaxed_has_no_last_pass():
    assert snapshot(game_of(DECK, "relaxed", [*A_PASS, "recycle"] * 9))["passes_left"] is None


def test_an_open_stock_pairs_with_the_pyramid_and_with_the_waste():
    assert snapshot(game_of(DECK, "open-stock", "9s+4h"))["stock_top"] == "Ah"
    state = snapshot(game_of(DECK, "open-stock", "draw draw draw Kd 8s+5s"))
    assert (state["waste"], state["stock"]) == (["9s", "Ah"], 19)


def test_draw_three_turns_three_and_fewer_at_the_end():
    game = game_of(DECK, "draw-three", "draw")
    assert snapshot(game)["waste"] == ["9s", "Ah", "8s"]
    game = after(game, ["8s+5h", *["draw"] * 7, "recycle", *["draw"] * 7])
    assert snapshot(game)["stock"] == 2
    assert after(game, "draw").score == game.score - 2


def test_strict_is_not_won_until_all_52_are_gone():
    assert game_of(EASY, "strict", EASY_LINE).status is Status.PLAYING


def test_an_undone_draw_is_face_down_again_but_known():
    state = snapshot(game_of(DECK, moves="draw undo"))
    assert (state["stock"], state["waste"], state["stock_seen"]) == (24, [], ["9s"])


def test_thirteens_remembers_forty_positions():
    game = game_of(DECK, "thirteens", [*A_PASS, "recycle"] * 2 + ["undo"] * 40)
    assert str(refusal(game, "undo")) == "Undo reaches back only 40 moves."
    assert after(game, "draw undo").position == game.position


def test_restart_goes_back_to_the_deal_and_counts_as_an_undo():
    game = game_of(DECK, moves="Kh draw restart")
    assert (game.position, game.score, game.undos) == (game_of(DECK).position, 0, 1)


def test_a_win_is_final():
    assert refusal(game_of(EASY, moves=EASY_LINE), "undo").reason is Reason.GAME_OVER


def test_only_finish_is_left_after_the_last_allowed_move():
    game = game_of(DECK, moves=["draw", "undo"] * (MAX_MOVES // 2))
    assert refusal(game, "draw").reason is Reason.TOO_MANY_MOVES
    assert after(game, "finish").status is Status.FINISHED


@pytest.mark.parametrize("rules", ["classic", "relaxed"])
def test_a_dead_game_is_stuck_at_once_and_takes_only_undo_and_finish(rules):
    stuck = game_of(DEAD_END, rules, "Kc")
    assert stuck.status is Status.STUCK
    assert refusal(stuck, "draw").reason is Reason.STUCK
    assert after(stuck, "undo").status is Status.PLAYING
    assert after(stuck, "finish").status is Status.FINISHED


def test_thirteens_is_stuck_only_when_no_move_is_left():
    game = game_of(DEAD_END, "thirteens", ["Kc", *A_PASS, "recycle", *A_PASS, "recycle"])
    assert game.status is Status.PLAYING
    while game.hint:
        game = after(game, game.hint.text)
    assert (game.status, game.score) == (Status.STUCK, 4 * 13)


def test_the_hint_is_a_removal_or_else_the_stock():
    assert game_of(DECK).hint.text == "Kh"
    assert game_of(DEAD_END, "thirteens", "Kc").hint.text == "draw"
    assert game_of(DEAD_END, "thirteens", ["Kc", *A_PASS]).hint.text in ("recycle", "Ks")
