import pytest

from games.engine.game import MAX_MOVES, Status, result_of
from games.engine.snapshot import snapshot
from games.refusals import Reason, Refused
from tests.support.decks import DEAD_END, EASY, EASY_LINE, after, game_of


def reason_for(game, move):
    with pytest.raises(Refused) as refusal:
        after(game, move)
    return refusal.value.reason


@pytest.mark.parametrize(
    ("deck", "moves", "status"), [(EASY, "Ks draw", "playing"), (DEAD_END, "Kc", "stuck")]
)
def test_pause_and_resume_change_only_the_version_and_the_mark(deck, moves, status):
    game = game_of(deck, moves=moves)
    state = snapshot(game)
    assert (state["status"], "paused" in state) == (status, False)
    assert snapshot(after(game, "pause")) == state | {"version": game.version + 1, "paused": True}
    assert snapshot(after(game, "pause resume")) == state | {"version": game.version + 2}


def test_pause_and_resume_are_not_undone_and_do_not_count_as_undos():
    game = game_of(EASY, moves="Ks pause resume undo pause resume")
    assert (game.position, game.steps) == (game_of(EASY).position, [])
    assert reason_for(game, "undo") is Reason.NOTHING_TO_UNDO
    result = result_of(after(game, EASY_LINE))
    assert (result.undos, result.taken_back) == (1, 1)


@pytest.mark.parametrize("move", ["4d+9d", "draw", "recycle", "undo", "restart", "pause"])
def test_a_paused_game_takes_no_other_move(move):
    assert reason_for(game_of(EASY, moves="Ks pause"), move) is Reason.PAUSED


def test_a_paused_game_can_be_finished_and_is_then_not_paused():
    game = game_of(EASY, moves="Ks pause finish")
    assert (game.status, "paused" in snapshot(game)) == (Status.FINISHED, False)
    assert reason_for(game, "resume") is Reason.GAME_OVER


def test_only_a_paused_game_resumes():
    assert reason_for(game_of(EASY), "resume") is Reason.NOT_PAUSED


def test_a_pause_is_refused_unless_its_resume_fits_in_the_limit():
    game = game_of(EASY)._replace(version=MAX_MOVES - 2)
    assert after(game, "pause resume finish").version == MAX_MOVES + 1
    assert reason_for(after(game, "draw"), "pause") is Reason.TOO_MANY_MOVES
