"""The drawn deck, and what the minifier can be trusted with."""

import re
from xml.etree import ElementTree

import pytest

from games.engine.cards import ORDERED_DECK, VALUE
from scripts.artwork.deck import draw_deck
from tests.support.processes import ROOT

STATIC = ROOT / "frontend/static"


def test_the_deck_that_is_served_is_the_one_that_its_parts_make():
    assert (STATIC / "img/deck.svg").read_text() == draw_deck()


@pytest.mark.parametrize("suit", "cdhs")
def test_each_face_has_its_own_index_and_as_many_pips_as_its_value(suit):
    by_id = {each.get("id"): each for each in ElementTree.parse(STATIC / "img/deck.svg").iter()}  # noqa: S314
    for card in (each for each in ORDERED_DECK if each[1] == suit):
        for name, indices, pips in ((card, 2, VALUE[card]), (f"{card}-large", 1, 1)):
            used = [each.get("href")[1:] for each in by_id[name].iter() if each.get("href")]
            assert set(used) <= by_id.keys()
            assert f"r{card[0]}" in used
            suits = [each for each in used if each in ("c", "d", "h", "s")]
            assert suits == [suit] * (indices + (pips if VALUE[card] <= 10 else 0))


def test_no_script_nests_a_template_string():
    """The minifier takes the inner one for code, and removes its spaces."""
    nested = re.compile(r"\$\{[^}]*`")
    assert [
        path.name for path in STATIC.glob("js/**/*.js") if nested.search(path.read_text())
    ] == []
