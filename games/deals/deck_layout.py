"""Puts 52 written cards in a deck's order, by their labels and the shape of their rows."""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise

from games.deals.deck_labels import Pile, last_label
from games.deals.deck_lines import WrittenCard
from games.engine.cards import ORDERED_DECK, Deck
from games.engine.pyramid import PLACES, ROWS
from games.phrases import Phrase, phrase
from games.refusals import Reason, Refused

_Cards = list[WrittenCard]

_STOCK_SIZE = len(ORDERED_DECK) - PLACES
_APEX_FIRST = list(range(1, ROWS + 1))
_BASE_FIRST = _APEX_FIRST[::-1]
_KINDS_OF_GAP = 3  # Between two cards, two lines and the two piles
_TWO_COLUMNS = [2] * _STOCK_SIZE + [1] * (PLACES - _STOCK_SIZE)
# What may end a row: a line's end, a blank line, a label, a bracket, or a mark with a line's end.
_ROW_ENDS = [
    re.compile(end)
    for end in (r"\n", r"\n[^\w\n]*\n", r"[^\W\d_]", r"[\])}]", *(f"[{mark}\n]" for mark in "/|;,"))
]


def arrange(cards: _Cards) -> Deck:
    """The cards as a deck. If no label or shape says otherwise, they keep their written order."""
    pyramid, stock = _divide(cards)
    ordered = _from_the_apex(pyramid) + _as_drawn(stock)
    return tuple(written.card for written in ordered)


def where(cards: _Cards) -> Phrase:
    """Names the lines that these cards are on, to begin a refusal."""
    first, last = str(cards[0].line), str(cards[-1].line)
    if first == last:
        return phrase("Line %(line)s", line=first)
    return phrase("Lines %(first)s-%(last)s", first=first, last=last)


def _divide(cards: _Cards) -> tuple[_Cards, _Cards]:
    """Divides the cards into the pyramid and the stock."""
    piles = _piles(cards)
    stock = _labelled_stock(cards, piles)
    if len(stock) == _STOCK_SIZE:
        return [written for written in cards if written not in stock], stock
    start = _start_of_pyramid(cards, is_stock_named_first=piles[0] is Pile.STOCK)
    if start is None and stock:
        raise Refused(
            Reason.BAD_DECK,
            "%(where)s: by the labels, the stock has %(found)s of the cards and the pyramid "
            "%(rest)s. They need 24 and 28.",
            where=where(cards),
            found=len(stock),
            rest=len(cards) - len(stock),
        )
    if start == _STOCK_SIZE:
        return cards[start:], cards[:start]
    if start or (start is None and _is_tangled(next(_shapes(cards)))):
        raise Refused(
            Reason.BAD_DECK,
            "%(where)s: the stock seems to be mixed in with the pyramid's rows. "
            "Write the seven rows, then the stock on a line of its own.",
            where=where(cards),
        )
    return cards[:PLACES], cards[PLACES:]


def _piles(cards: _Cards) -> list[Pile | None]:
    """For each card, the pile that the nearest label before it names."""
    label_of = {gap: last_label(gap) for gap in {written.gap for written in cards}}
    piles, pile = [], None
    for written in cards:
        if label := label_of[written.gap]:
            pile = label.pile
        piles.append(pile)
    return piles


def _labelled_stock(cards: _Cards, piles: list[Pile | None]) -> _Cards:
    """The cards labelled as stock or waste, or else those that the pyramid's label leaves out."""
    if not any(piles):
        return []
    is_named = Pile.STOCK in piles or Pile.WASTE in piles
    wanted = (Pile.STOCK, Pile.WASTE) if is_named else (None,)
    return [written for written, pile in zip(cards, piles, strict=True) if pile in wanted]


def _shapes(cards: _Cards) -> Iterator[list[int]]:
    """The lengths of the rows, for each thing that may end a row."""
    gaps = {written.gap for written in cards}
    for row_end in _ROW_ENDS:
        ends = set(filter(row_end.search, gaps))
        starts = [at for at in range(1, len(cards)) if cards[at].gap in ends]
        yield [stop - start for start, stop in pairwise([0, *starts, len(cards)])]


def _cards_before(rows: list[int], shape: list[int]) -> int | None:
    """How many cards come before these rows. None if the shape has no such rows."""
    found = (at for at in range(len(shape)) if shape[at : at + len(rows)] == rows)
    return next((sum(shape[:at]) for at in found), None)


def _start_of_pyramid(cards: _Cards, is_stock_named_first: bool) -> int | None:
    shapes = list(_shapes(cards))
    for shape in shapes:
        for rows in (_APEX_FIRST, _BASE_FIRST):
            if (start := _cards_before(rows, shape)) is not None:
                return start
    if [PLACES, _STOCK_SIZE] in shapes:
        return 0
    if is_stock_named_first and any(shape[0] == _STOCK_SIZE for shape in shapes):
        return _STOCK_SIZE
    return _STOCK_SIZE if [_STOCK_SIZE, PLACES] in shapes and _is_tidy(cards) else None


def _is_tidy(cards: _Cards) -> bool:
    """Whether the cards have few kinds of separator.

    If there are many, one that happens to follow the 24th card does not mark the end of the stock.
    """
    return len({written.gap.replace(" ", "") for written in cards[1:]}) <= _KINDS_OF_GAP


def _is_tangled(lines: list[int]) -> bool:
    """Whether the stock is written beside the pyramid, or on the line of its apex."""
    return (
        lines == _TWO_COLUMNS
        or _cards_before(_APEX_FIRST[1:], lines) is not None
        or _cards_before(_BASE_FIRST[:-1], lines) is not None
    )


def _from_the_apex(pyramid: _Cards) -> _Cards:
    shapes = list(_shapes(pyramid))
    if _BASE_FIRST in shapes:
        rows = [pyramid[start:stop] for start, stop in pairwise([0, *accumulate(_BASE_FIRST)])]
        return [written for row in reversed(rows) for written in row]
    if _APEX_FIRST not in shapes:
        _require_forwards(pyramid)
    return pyramid


def _as_drawn(stock: _Cards) -> _Cards:
    """The stock in the order it is drawn.

    A card labelled as waste comes first, because some programs deal with one already turned.
    """
    _require_forwards(stock)
    piles = _piles(stock)
    waste = [written for written, pile in zip(stock, piles, strict=True) if pile is Pile.WASTE]
    if len(waste) > 1 and stock[: len(waste)] != waste:
        raise Refused(
            Reason.BAD_DECK,
            "%(where)s: a deal begins with no waste. Put its cards back in the stock.",
            where=where(waste),
        )
    return waste + [written for written in stock if written not in waste]


def _require_forwards(cards: _Cards) -> None:
    label = last_label(cards[0].gap)
    if label and label.is_backwards:
        raise Refused(
            Reason.BAD_DECK,
            "%(where)s: the label says that these cards run backwards. "
            "Write the pyramid from its top, and the stock in the order it is drawn.",
            where=where(cards),
        )
