from itertools import islice

import pytest
from hypothesis import given, strategies

from games.engine.cards import ORDERED_DECK
from games.engine.deals import (
    Deal,
    deck_code,
    disguised,
    parse_deck_code,
    pyramid_pattern,
    pyramid_ranks,
    shuffle,
)
from games.engine.rules import CLASSIC, DRAW_THREE
from games.refusals import Refused
from games.solver.solve import solve
from tests.support.decks import seeded_decks


def test_the_shuffle_and_the_deal_code_never_change():
    deck = shuffle(b"pinned")
    assert " ".join(deck[:10]) == "5h 2s 3c Kh Ts 9s 7h Kc Kd 6s"
    assert deck_code(deck) == "1afKaEPPl5YEfT6xXauTsYDup9XJm4BTRoXWM2K"


@given(strategies.permutations(ORDERED_DECK))
def test_a_code_gives_its_deck_back(deck):
    assert parse_deck_code(deck_code(deck)) == tuple(deck)


@pytest.mark.parametrize("code", ["", "1abc", "2" + "0" * 38, "1" + "z" * 38, "1" + "é" * 38])
def test_a_bad_code_is_refused(code):
    with pytest.raises(Refused, match="cut short or mistyped"):
        parse_deck_code(code)


def test_a_disguise_changes_how_a_deal_looks_and_nothing_of_its_play():
    for deck in islice(seeded_decks(), 20):
        other = disguised(deck, "".join(deck).encode())
        for rules in (CLASSIC, DRAW_THREE):
            first, second = (solve(Deal.of(rules, each), max_passes=2) for each in (deck, other))
            assert first.winnable == second.winnable
        assert pyramid_pattern(pyramid_ranks(other)) == pyramid_pattern(pyramid_ranks(deck))
        assert sum(map(str.__eq__, deck, other)) < 13
