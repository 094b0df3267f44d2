"""Proves the stages that the repository holds."""

import hashlib
from itertools import pairwise

import pytest

from games.deals.climb import CHAPTERS, STAGES_FILE, Idea, stages
from games.engine.cards import KING
from games.engine.game import new_game, result_of
from games.engine.moves import parse_move
from games.engine.position import advance
from games.engine.pyramid import COVERS, places_in
from games.engine.snapshot import snapshot
from games.play.stars import stars_for
from games.solver.solve import solve
from scripts.find_stages import find_endgame
from scripts.stages.traps import idea_of_trap
from tests.support.decks import after
from tests.support.exhaustive import winning_passes
from tests.support.on_sight import engine_win_rate
from tests.support.stages import best_line

ENDGAMES = [stage for stage in stages() if stage.endgame]
WHOLE_DEALS = [stage for stage in stages() if not stage.endgame]


def test_there_are_over_a_hundred_and_each_chapter_opens_with_endgames():
    assert [stage.number for stage in stages()] == list(range(1, 106))
    assert len({stage.deck for stage in stages()}) == 105
    assert [chapter.idea for chapter in CHAPTERS] == list(Idea)
    for chapter in CHAPTERS:
        kinds = [bool(stage.endgame) for stage in stages() if stage.chapter == chapter]
        assert kinds == [True] * 8 + [False] * 7


def test_each_can_be_won_for_three_stars_and_in_no_earlier_pass():
    for stage in stages():
        game = after(new_game(stage.deal, stage.start), best_line(stage.number))
        assert all(stars_for(stage, result_of(game), helped=False)), stage.number
        assert game.position.recycles + 1 == stage.fewest_passes, stage.number
        sooner = solve(stage.deal, stage.start, max_passes=stage.fewest_passes - 1)
        assert sooner.winnable is False, stage.number


def test_the_obvious_pair_loses_each_endgame_by_a_search_that_shares_nothing_with_the_solver():
    for stage in ENDGAMES:
        obvious = parse_move(snapshot(new_game(stage.deal, stage.start))["hint"])
        assert len(obvious.cards) == 2, stage.number
        assert min(winning_passes(stage.deal, stage.start)) == stage.fewest_passes, stage.number
        assert not winning_passes(stage.deal, advance(stage.deal, stage.start, obvious))
        assert idea_of_trap(stage.deal, stage.start) is stage.chapter.idea, stage.number


def test_each_endgame_is_short_and_looks_like_the_end_of_a_real_game():
    for stage in ENDGAMES:
        pyramid, stock, waste, *_ = stage.start
        state = snapshot(new_game(stage.deal, stage.start))
        assert len(state["stock_seen"]) == state["stock"] > 0
        assert pyramid.bit_count() <= 15
        assert (stock | waste).bit_count() <= 8  # As many as fit in a row on a small phone.
        assert not any(COVERS[gone] & pyramid for gone in range(28) if not pyramid >> gone & 1)
        values = [stage.deal.values[place] for place in places_in(pyramid | stock | waste)]
        assert all(values.count(low) == values.count(KING - low) for low in range(1, 7))


def test_the_whole_deals_get_harder_also_for_another_player():
    assert all(easier.win_rate > harder.win_rate for easier, harder in pairwise(WHOLE_DEALS))
    for chapter in CHAPTERS:
        deals = [stage for stage in WHOLE_DEALS if stage.chapter == chapter]
        afresh = sum(engine_win_rate(stage.deal, 50) for stage in deals) / len(deals)
        assert afresh == pytest.approx(sum(stage.win_rate for stage in deals) / len(deals), abs=7)


def test_released_stages_never_change_because_stars_are_stored_by_number():
    released = "\n".join(STAGES_FILE.read_text().splitlines()[:106]) + "\n"
    assert hashlib.sha256(released.encode()).hexdigest().startswith("27214bd4cd8a2e8f")


def test_the_script_finds_the_same_stage_again():
    assert find_endgame(1, Idea.COUNT_PARTNERS, 5, 3) == stages()[0]
