"""The ways in which people and programs spell a card, and which of them a text uses."""

import re
import unicodedata
from collections.abc import Callable
from functools import partial

import regex

from games.engine.cards import RANKS, VALUE, Card
from games.typed_text import plain_forms

NEARLY_A_DECK = 40
_SAMPLE_LENGTH = 4000  # Enough to hold any deck, and it bounds the work on a long text.

_Respelling = Callable[[str], str]

# Direction marks and the like, and a terminal's colours.
_UNSEEN = regex.compile(r"\p{Default_Ignorable_Code_Point}|\x1b\[[\d;]*m")
_PICTURED_CARD = re.compile("[\U0001f0a1-\U0001f0de]")
_SUIT_LETTERS = str.maketrans("♣♧♦♢♥♡♠♤", "ccddhhss")
# U+FFFD stands for a quote or a no-break space from a file that was saved in a code page.
_WORD = re.compile(r"(?:\w [♣♧♦♢♥♡♠♤](?!\w)|[^\s\ufffd,;|\"'`“”‘’\[\](){}\x1a])+")
_PART_OF_A_CARD = re.compile(r"[^\W_]|[?♣♧♦♢♥♡♠♤]")

_RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king".split()
_RANK_OF = {
    spelling: rank
    for value, (rank, name) in enumerate(zip(RANKS, _RANK_NAMES, strict=True), 1)
    for spelling in (rank.lower(), name, str(value), f"{value:02}")
} | {"0": "T", "14": "A"}
_RANK = f"(?P<rank>{'|'.join(sorted(_RANK_OF, key=len, reverse=True))})"
_SUIT = "(?P<suit>[cdhs♣♧♦♢♥♡♠♤])"
_SUIT_NAME = "(?P<suit>club|diamond|heart|spade)s?"


def plain_text(text: str) -> str:
    """The text without invisible marks, and with each card spelt as `parse_card` reads it."""
    text = _PICTURED_CARD.sub(_card_name, plain_forms(_UNSEEN.sub("", text)))
    usual = _best_respelling(text, enough=len(VALUE))
    return "\n".join(_respell_line(line, usual) for line in text.splitlines())


def find_words(text: str) -> list[re.Match[str]]:
    """Every word that might have been meant as a card."""
    return [word for word in _WORD.finditer(text) if _PART_OF_A_CARD.search(word[0])]


def parse_card(word: str) -> Card | None:
    word = word.translate(_SUIT_LETTERS).rstrip(".").replace(" ", "").replace("10", "T")
    card = word[:1].upper() + word[1:].lower()
    return card if card in VALUE else None


def _card_name(picture: re.Match[str]) -> str:
    return f" {unicodedata.name(picture[0], '?').removeprefix('PLAYING CARD ')} "


def _respell(pattern: regex.Pattern[str], text: str) -> str:
    def plainly(found: regex.Match[str]) -> str:
        cards = zip(found.captures("rank"), found.captures("suit"), strict=True)
        return "".join(f" {_RANK_OF[rank.lower()]}{suit[0]} " for rank, suit in cards)

    return pattern.sub(plainly, text)


def _respelling(*, joined: str, apart: str) -> _Respelling:
    pattern = f"(?:{joined}){{2,}}|(?<![a-z0-9])(?:{apart})(?![a-z0-9])"
    return partial(_respell, regex.compile(pattern, regex.IGNORECASE | regex.ASCII))


_RESPELLINGS: tuple[_Respelling, ...] = (
    str,
    # 12h, Q-H, queen of hearts, Qh-7s, Qh7s
    _respelling(
        joined=_RANK + _SUIT, apart=f"{_RANK}(?:[ _-]?{_SUIT}|[ _-](?:of[ _-])?{_SUIT_NAME})"
    ),
    # H12, ♥Q, heart queen, HQS7
    _respelling(joined=_SUIT + _RANK, apart=f"(?:{_SUIT}|{_SUIT_NAME})[ _-]?{_RANK}"),
)


def _best_respelling(text: str, enough: int) -> _Respelling:
    """The respelling that finds most cards, or none if the text has `enough` as it is.

    So `12s` is read as a Queen only if the deck is otherwise short of cards.
    """
    if _count_cards(text) >= enough:
        return str
    return max(_RESPELLINGS, key=lambda respell: _count_cards(respell(text[:_SAMPLE_LENGTH])))


def _respell_line(line: str, usual: _Respelling) -> str:
    """A line that is a deck in itself may be spelt unlike the others."""
    if usual is str and len(line) >= NEARLY_A_DECK:
        own = _best_respelling(line, enough=NEARLY_A_DECK)(line)
        return own if own == line or _count_cards(own) >= NEARLY_A_DECK else line
    return usual(line)


def _count_cards(text: str) -> int:
    return len({parse_card(word) for word in set(_WORD.findall(text))} - {None})
