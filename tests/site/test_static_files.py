"""The drawn deck, and what the minifier can be trusted with."""

import math
import re
from itertools import combinations

from games.engine.cards import ORDERED_DECK, VALUE
from scripts.artwork.deck import draw_deck, pips_of
from tests.support.processes import ROOT

STATIC = ROOT / "frontend/static"


def test_the_deck_that_is_served_is_the_one_that_its_parts_make():
    assert (STATIC / "img/deck.svg").read_text() == draw_deck()


def test_every_card_has_two_faces_that_no_other_card_has():
    faces = dict(re.findall(r'^<g id="(..(?:-large)?)" (.*)', draw_deck(), re.MULTILINE))
    assert faces.keys() == {card + suffix for card in ORDERED_DECK for suffix in ("", "-large")}
    assert len(set(faces.values())) == 104


def test_a_number_card_has_that_many_pips_and_none_touches_another():
    for card in (each for each in ORDERED_DECK if VALUE[each] <= 10):
        boxes = [pip.outline.bbox() for pip in pips_of(card)]
        assert len(boxes) == VALUE[card]
        centres = [((left + right) / 2, (top + bottom) / 2) for left, top, right, bottom in boxes]
        width = boxes[0][2] - boxes[0][0]
        assert all(math.dist(*pair) > width for pair in combinations(centres, 2)), card


def test_no_script_nests_a_template_string():
    """The minifier takes the inner one for code, and removes its spaces."""
    nested = re.compile(r"\$\{[^}]*`")
    assert [
        path.name for path in STATIC.glob("js/**/*.js") if nested.search(path.read_text())
    ] == []


def test_no_script_imports_in_a_way_that_joining_would_break():
    renaming = re.compile(
        r"^(import (?!\{|\")|import [^;]* as |export (default|\{|\*))", re.MULTILINE
    )
    assert [
        path.name for path in STATIC.glob("js/**/*.js") if renaming.search(path.read_text())
    ] == []
