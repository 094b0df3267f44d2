"""Puts the 52 faces together from card_parts.svg, twice: `#7h` in full, and `#7h-large`."""

import re
from pathlib import Path

from games.engine.cards import ORDERED_DECK, VALUE

_PARTS = Path(__file__).with_name("card_parts.svg")
_UPSIDE_DOWN = "rotate(180 50 70)"
_LEFT, _MIDDLE, _RIGHT = 36.5, 50, 63.5
_TOP, _CENTRE, _BOTTOM = 33, 70, 107


def _rows(*heights: float) -> list[tuple[float, float]]:
    return [(x, y) for y in heights for x in (_LEFT, _RIGHT)]


def _column(*heights: float) -> list[tuple[float, float]]:
    return [(_MIDDLE, y) for y in heights]


# For each value, the pips' size and their centres.
_PIPS = {
    1: (1.7, _column(_CENTRE)),
    2: (1.5, _column(33, 107)),
    3: (1.45, _column(29, _CENTRE, 111)),
    4: (1.1, _rows(_TOP, _BOTTOM)),
    5: (1.1, _rows(_TOP, _BOTTOM) + _column(_CENTRE)),
    6: (1.05, _rows(_TOP, _CENTRE, _BOTTOM)),
    7: (0.98, _rows(_TOP, _CENTRE, _BOTTOM) + _column(51.5)),
    8: (0.98, _rows(_TOP, _CENTRE, _BOTTOM) + _column(51.5, 88.5)),
    9: (0.9, _rows(25, 54, 86, 115) + _column(_CENTRE)),
    10: (0.86, _rows(25, 57, 83, 115) + _column(41, 99)),
}


def draw_deck() -> str:
    parts = re.sub(r"<!--.*?-->|\n *", "", _PARTS.read_text(encoding="utf-8"), flags=re.DOTALL)
    faces = (
        f'<g id="{card}{suffix}" fill="currentColor">{_use("blank")}{draw(card)}</g>\n'
        for suffix, draw in (("", _full_face), ("-large", _large_face))
        for card in ORDERED_DECK
    )
    return parts.replace("</defs>", f"\n{''.join(faces)}</defs>") + "\n"


def _full_face(card: str) -> str:
    rank, suit = card
    index = _strokes(_use(f"r{rank}", "translate(6.5 8)scale(.9 1)")) + _pip(suit, 14, 43, 0.78)
    if VALUE[card] not in _PIPS:
        half = _use(rank) + _use(f"holds-{suit}")
        value = _value(card, 50, 70, 0.4)
        return _use("panel") + _both_ways(half + index) + _use("sash") + value
    size, centres = _PIPS[VALUE[card]]
    pips = "".join(_pip(suit, x, y, size, is_turned=y > _CENTRE) for x, y in centres)
    return (_use("sun") if rank == "A" else "") + pips + _both_ways(index)


def _large_face(card: str) -> str:
    """The index is always opaque. The rest inherits its opacity, so a covered card can hide it."""
    rank, suit = card
    index = _strokes(_use(f"r{rank}", "translate(12 11)scale(1.55)"), 4.6) + _pip(
        suit, 76, 28, 1.65
    )
    body = _pip(suit, 50, 94, 3.2)
    if VALUE[card] not in _PIPS:
        body = _use(f"sign{rank}", "translate(22 59)scale(2.8)") + _value(card, 50, 121, 0.9)
    return f'<g fill-opacity="1" stroke-opacity="1">{index}</g>{body}'


def _value(card: str, x: float, y: float, size: float) -> str:
    """What a court card counts for, which is what a newcomer needs to know."""
    units = VALUE[card] - 10
    first, second = (-15, 1) if units == 1 else (-18, -1)
    digits = _use("r1", f"translate({first} -11)") + _use(f"r{units}", f"translate({second} -11)")
    return f'<g transform="translate({x} {y})scale({size})">{_strokes(digits)}</g>'


def _pip(suit: str, x: float, y: float, size: float, *, is_turned: bool = False) -> str:
    return _use(suit, f"translate({x} {y})scale({-size if is_turned else size})")


def _strokes(paths: str, width: float = 4.2) -> str:
    pen = 'stroke="currentColor" stroke-linecap="round" stroke-linejoin="round"'
    return f'<g fill="none" stroke-width="{width}" {pen}>{paths}</g>'


def _both_ways(half: str) -> str:
    return f'{half}<g transform="{_UPSIDE_DOWN}">{half}</g>'


def _use(part: str, transform: str = "") -> str:
    placed = f' transform="{transform}"' if transform else ""
    return f'<use href="#{part}"{placed}/>'
