"""Puts the 52 faces together from card_parts.svg, twice: `#7h` in full, and `#7h-large`."""

from pathlib import Path

from games.engine.cards import ORDERED_DECK, VALUE
from scripts.artwork.shapes import Parts, Shape, both_ways, write_paths

_PARTS = Parts(Path(__file__).with_name("card_parts.svg"))
_BLANK = '<rect width="100" height="140" rx="9" fill="#fffdf8" fill-opacity="1"/>'
_UPSIDE_DOWN = "rotate(180, 50, 70)"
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
    figures = (
        f'<g id="{rank}">{write_paths(_PARTS.place("panel") + _turned_too(_PARTS.place(rank)))}</g>'
        for rank in "JQK"
    )
    faces = (
        f'<g id="{card}{suffix}" fill="currentColor">{_BLANK}{draw(card)}</g>'
        for suffix, draw in (("", _full_face), ("-large", _large_face))
        for card in sorted(ORDERED_DECK, key=lambda card: card[::-1])
    )
    lines = '<svg xmlns="http://www.w3.org/2000/svg"><defs>', *figures, *faces, "</defs></svg>\n"
    return "\n".join(lines)


def pips_of(card: str) -> list[Shape]:
    size, centres = _PIPS[VALUE[card]]
    return [_pip(card, x, y, -size if y > _CENTRE else size) for x, y in centres]


def _full_face(card: str) -> str:
    rank, suit = card
    index = _turned_too(
        [_letter(rank, "translate(6.5, 8) scale(.9, 1)", 4.2), _pip(card, 13.7, 42, 0.66)]
    )
    if VALUE[card] in _PIPS:
        sun = _PARTS.place("sun") if rank == "A" else []
        return write_paths(sun + index + pips_of(card))
    held = _turned_too(_PARTS.place(f"holds-{suit}"))
    rest = held + index + _PARTS.place("sash") + _value(card, 70, 0.4)
    return f'<use href="#{rank}"/>{write_paths(rest)}'


def _large_face(card: str) -> str:
    """The index is always opaque. The rest inherits its opacity, so a covered card can hide it."""
    rank = card[0]
    index = [_letter(rank, "translate(12, 11) scale(1.55)", 4.6), _pip(card, 76, 28, 1.65)]
    body = [_pip(card, 50, 94, 3.2)]
    if VALUE[card] not in _PIPS:
        body = _PARTS.place(f"sign{rank}", "translate(22, 59) scale(2.8)") + _value(card, 121, 0.9)
    return f'<g fill-opacity="1" stroke-opacity="1">{write_paths(index)}</g>{write_paths(body)}'


def _value(card: str, y: float, size: float) -> list[Shape]:
    """What a court card counts for, which is what a newcomer needs to know."""
    lefts = (-15, 1) if VALUE[card] == 11 else (-18, -1)
    return [
        _letter(digit, f"translate({_MIDDLE}, {y}) scale({size}) translate({left}, -11)", 4.2)
        for digit, left in zip(str(VALUE[card]), lefts, strict=True)
    ]


def _pip(card: str, x: float, y: float, size: float) -> Shape:
    return _PARTS.place(card[1], f"translate({x}, {y}) scale({size})")[0]


def _letter(rank: str, transform: str, width: float) -> Shape:
    pen = {"stroke": "currentColor", "stroke_linecap": "round", "stroke_linejoin": "round"}
    return _PARTS.place(f"r{rank}", transform, fill="none", stroke_width=str(width), **pen)[0]


def _turned_too(half: list[Shape]) -> list[Shape]:
    return both_ways(half, _UPSIDE_DOWN)
