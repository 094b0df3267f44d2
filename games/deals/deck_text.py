"""Reads decks as people write them: one a line, or laid out over several lines."""

import re
import unicodedata
from typing import NamedTuple

from games.engine.cards import ORDERED_DECK, VALUE, Card, Deck
from games.phrases import Phrase, counted, phrase
from games.refusals import Reason, Refused

_DECK_SIZE = len(ORDERED_DECK)
_NEARLY_A_DECK = 40
_CARDS_IN_A_TITLE = 3
_SUIT_LETTERS = str.maketrans("♣♧♦♢♥♡♠♤", "ccddhhss", "\ufe0e\ufe0f\ufeff\u200b")
_SPACED_SUIT = re.compile(r"(?<=\w) (?=[♣♧♦♢♥♡♠♤](?!\w))")
# U+FFFD stands for a quote or a no-break space from a file that was saved in a code page.
_WORD = re.compile(r"[^\s\ufffd,;|\"'`“”‘’\[\](){}\x1a]+")
_LABEL = re.compile(r"^[^:]*:")
_ROW_NUMBER = re.compile(r"^\s*\d+[.)]\s")


class _Line(NamedTuple):
    number: int
    words: list[str]


def parse_decks(text: str) -> list[Deck]:
    numbered = (_Line(number, _words(line)) for number, line in enumerate(text.splitlines(), 1))
    lines = [line for line in numbered if line.words]
    if not lines:
        raise Refused(
            Reason.BAD_DECK, "No cards found. Write a deck as 52 cards, such as: 6d 5h Ah 10s ..."
        )
    return [_deck(group) for group in _group_by_deck(lines)]


def parse_deck(text: str) -> Deck:
    decks = parse_decks(text)
    if len(decks) > 1:
        raise Refused(Reason.BAD_DECK, "That is %(decks)s decks. Give one.", decks=len(decks))
    return decks[0]


def _card(word: str) -> Card | None:
    word = word.rstrip(".").replace("10", "T")
    card = word[:1].upper() + word[1:].lower()
    return card if card in VALUE else None


def _split(text: str) -> list[str]:
    words = _WORD.findall(_SPACED_SUIT.sub("", text).translate(_SUIT_LETTERS))
    return [word for word in words if any(letter.isalnum() or letter == "?" for letter in word)]


def _count_cards(words: list[str]) -> int:
    return sum(_card(word) is not None for word in words)


def _words(line: str) -> list[str]:
    """The words of a line that are meant as cards: none for a title or a comment."""
    line = unicodedata.normalize("NFKC", line)
    line = re.sub(r"(#(?!\d+\s*:)|^```\w*$).*", "", line)
    if (label := _LABEL.match(line)) and _count_cards(_split(label[0])) < 2:
        line = line[label.end() :]
    words = _split(_ROW_NUMBER.sub("", line))
    found = [index for index, word in enumerate(words) if _card(word)]
    if len(found) == _DECK_SIZE == found[-1] - found[0] + 1:
        return words[found[0] : found[-1] + 1]  # Anything around a whole deck is another column.
    # "As" and "Ah" are words too, so a title is a line that is mostly longer words.
    has_few_cards = len(found) <= min(_CARDS_IN_A_TITLE, len(words) / 2)
    is_title = has_few_cards and any(len(word) > 3 for word in words)
    return [] if is_title else words


def _group_by_deck(lines: list[_Line]) -> list[list[_Line]]:
    groups: list[list[_Line]] = []
    count = 0
    for index, line in enumerate(lines):
        # A deck that lacks a card must not borrow one from the next.
        is_apex = [len(row.words) for row in lines[index : index + 3]] == [1, 2, 3]
        is_whole = len(line.words) >= _NEARLY_A_DECK
        if not groups or count >= _DECK_SIZE or (count >= _NEARLY_A_DECK and (is_apex or is_whole)):
            groups.append([])
            count = 0
        groups[-1].append(line)
        count += len(line.words)
    return groups


def _deck(lines: list[_Line]) -> Deck:
    line_of: dict[Card, int] = {}
    repeats = []
    for number, words in lines:
        for word in words:
            card = _card(word)
            if card is None:
                raise Refused(
                    Reason.BAD_DECK,
                    'Line %(line)s: "%(word)s" is not a card. Write a rank and a suit: 7h, 10♦.',
                    line=str(number),
                    word="".join(c if c.isprintable() else "?" for c in word[:20]),
                )
            if card in line_of:
                repeats.append(_repeated(card, line_of[card], number))
            line_of.setdefault(card, number)
    missing = [card for card in ORDERED_DECK if card not in line_of]
    if not (repeats or missing):
        return tuple(line_of)
    if not missing:
        raise Refused(Reason.BAD_DECK, "%(repeat)s.", repeat=repeats[0])
    lack = counted(
        "%(cards)s is missing", "%(cards)s are missing", len(missing), cards=" ".join(missing)
    )
    if repeats:
        raise Refused(Reason.BAD_DECK, "%(repeat)s, and %(lack)s.", repeat=repeats[0], lack=lack)
    raise Refused(
        Reason.BAD_DECK,
        "%(where)s: the deck has %(found)s of its 52 cards; %(lack)s.",
        where=_where(lines),
        found=len(line_of),
        lack=lack,
    )


def _repeated(card: Card, first_line: int, line: int) -> Phrase:
    if first_line == line:
        return phrase("Line %(line)s: %(card)s is repeated", line=str(line), card=card)
    return phrase(
        "Line %(line)s: %(card)s is repeated (first on line %(first)s)",
        line=str(line),
        card=card,
        first=str(first_line),
    )


def _where(lines: list[_Line]) -> Phrase:
    first, last = str(lines[0].number), str(lines[-1].number)
    if first == last:
        return phrase("Line %(line)s", line=first)
    return phrase("Lines %(first)s-%(last)s", first=first, last=last)
