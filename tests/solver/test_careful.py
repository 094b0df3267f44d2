import random
from collections import Counter
from itertools import islice

import pytest

from games.engine.game import Status, play
from games.engine.moves import DRAW
from games.engine.pyramid import PLACES
from games.solver.careful import play_carefully
from games.solver.layout import Layout
from tests.support.careful import careful_choices, engine_passes
from tests.support.decks import DEAD_END, EASY, game_of, seeded_decks, winning_line


def layout_of(deck):
    return Layout(game_of(deck).deal)


def test_every_move_is_one_that_the_plain_player_might_make_and_the_line_ends_with_the_game():
    endings = set()
    for deck in (EASY, DEAD_END, *islice(seeded_decks(), 80)):
        game, layout = game_of(deck), layout_of(deck)
        line, cleared_in = play_carefully(layout, random.Random(1))
        for move in line:
            choices = careful_choices(layout, game.position)
            assert set(move.cards) in [set(choice.cards) for choice in choices]
            game = play(game, move, 0)
        assert game.status is (Status.WON if cleared_in else Status.STUCK)
        assert cleared_in in (None, game.position.recycles + 1)
        endings.add(cleared_in)
    assert endings == {None, 1, 2, 3}


@pytest.mark.parametrize("care", [0, 0.8, 1])
def test_it_clears_in_each_pass_as_often_as_one_who_plays_on_the_engine(care):
    chance = random.Random(2)
    for deck in islice(filter(winning_line, seeded_decks()), 4):
        layout = layout_of(deck)
        fast = Counter(play_carefully(layout, chance, care).cleared_in for _ in range(900))
        slow = engine_passes(layout.deal, care, 300)
        for ending in fast | slow:
            assert fast[ending] / 9 == pytest.approx(slow[ending] / 3, abs=10)


def test_more_care_clears_more_deals():
    layouts, chance = [layout_of(deck) for deck in islice(seeded_decks(), 150)], random.Random(3)
    hasty, fair, careful = (
        sum(bool(play_carefully(layout, chance, care).cleared_in) for layout in layouts * 4)
        for care in (0, 0.8, 1)
    )
    assert hasty + 30 < fair < careful - 15


@pytest.mark.parametrize("care", [0.8, 1])
def test_its_moves_never_depend_on_the_order_of_cards_that_it_has_not_seen(care):
    def line_until(deck, draws):
        line = play_carefully(layout_of(deck), random.Random(4), care).line
        ends = [index + 1 for index, move in enumerate(line) if move is DRAW]
        return line[: ends[draws]] if draws < len(ends) else line

    chance = random.Random(5)
    for deck in islice(seeded_decks(), 40):
        for seen in range(0, 23, 2):
            known, unseen = deck[: PLACES + seen], deck[PLACES + seen :]
            other = (*known, *chance.sample(unseen, len(unseen)))
            assert line_until(other, seen) == line_until(deck, seen)
