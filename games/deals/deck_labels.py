"""Reads the labels that say which cards of a written deck are the pyramid, and which the stock."""

import re
from enum import Enum, auto
from typing import NamedTuple


class Pile(Enum):
    PYRAMID = auto()
    STOCK = auto()
    WASTE = auto()


class Label(NamedTuple):
    pile: Pile
    is_backwards: bool


# Not "deck", which may mean all 52 cards, nor "draw", which may begin "Draw 3".
_PILE_OF = {
    **dict.fromkeys("pyramid tableau triangle".split(), Pile.PYRAMID),
    **dict.fromkeys("stock stockpile talon drawpile reserve".split(), Pile.STOCK),
    **dict.fromkeys("waste wastepile discard".split(), Pile.WASTE),
}
_SMALL_WORDS = set(
    """the my of in to from card cards pile piles row rows order draw drawn top bottom first last
    up down left right reverse reversed backwards""".split()
)
_ASIDE = re.compile(r"\([^()]*\)")
_LETTERS = re.compile(r"[^\W\d_]+")
_PHRASE = re.compile(r"[\w ]+")
_BACKWARDS = re.compile(
    r"bottom\W+(?:(?:row|card) )?(?:to|up|first|of)\b|from (?:the )?bottom"
    r"|(?<!not )reverse|backwards|top (?:(?:row|card) )?(?:is )?last"
)


def last_label(text: str) -> Label | None:
    """The label of the cards that follow this text, if it has one."""
    for line in reversed(text.lower().replace("draw pile", "drawpile").splitlines()):
        if pile := _pile_of_line(_ASIDE.sub("", line)):
            return Label(pile, bool(_BACKWARDS.search(line)))
    return None


def _pile_of_line(line: str) -> Pile | None:
    """The pile that a line names for the cards after it.

    Among column headings the first counts, and among keys before a colon the last.
    """
    keys, _, value = line.rpartition(":")
    if _telling_words(value):  # A key that has its value, as in "Waste: empty", labels no cards.
        return next(iter(_piles_named(value)), None)
    return next(reversed(_piles_named(keys)), None)


def _piles_named(text: str) -> list[Pile]:
    """The piles named by a phrase such as "top of stock pile", but not by a sentence."""
    phrases = map(_telling_words, _PHRASE.findall(text))
    return [_PILE_OF[words[0]] for words in phrases if words and set(words) <= _PILE_OF.keys()]


def _telling_words(text: str) -> list[str]:
    return [word for word in _LETTERS.findall(text) if word not in _SMALL_WORDS]
