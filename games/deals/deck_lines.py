"""Finds the cards on each line of a text, and tells them from titles, labels and comments."""

import re
from typing import NamedTuple

from games.deals.card_spelling import find_words, parse_card, plain_text
from games.deals.deck_labels import last_label
from games.engine.cards import ORDERED_DECK, Card
from games.refusals import Reason, Refused

_CARDS_IN_A_TITLE = 3
_COMMENT = re.compile(r"(#(?!\d+\s*:)|^```\w*$).*")
_COLON_LABEL = re.compile(r"[^:]*:")
_ARROW_LABEL = re.compile(r"[^=>→]*[=>→]+")
_LABEL_MARK = re.compile(r"[:=>→]")
_ROW_NUMBER = re.compile(r"\s*\d+[.)]\s")
_ROW_HEADING = re.compile(r"\W*(?:row\W*|r)?\d+\W*", re.IGNORECASE)


class WrittenCard(NamedTuple):
    card: Card
    line: int
    gap: str
    """The text since the card before: separators, line ends, titles and labels."""


def read_lines(text: str) -> list[list[WrittenCard]]:
    """The cards of each line that has any."""
    lines = []
    gap: list[str] = []
    for number, whole in enumerate(plain_text(text).splitlines(), 1):
        line = _COMMENT.sub("", whole)
        cards, end = [], 0
        for card, (start, stop) in _find_cards(line, number):
            cards.append(WrittenCard(card, number, "".join(gap) + line[end:start]))
            gap, end = [], stop
        if cards:
            lines.append(cards)
        # A comment on a line of its own may be a label for what follows.
        gap.append(f"{line[end:] if cards else whole}\n")
    return lines


def _find_cards(line: str, number: int) -> list[tuple[Card, tuple[int, int]]]:
    start = _end_of_label(line)
    line = " " * start + line[start:]
    words = find_words(line)
    cards = {index: card for index, word in enumerate(words) if (card := parse_card(word[0]))}
    if _is_title([word[0] for word in words], len(cards)):
        return []
    found = [(card, words[index].span()) for index, card in cards.items()]
    # Words before or after an unbroken run of 52 cards are other columns of a table.
    is_whole = len(cards) == len(ORDERED_DECK) == max(cards) - min(cards) + 1
    if not is_whole and len(cards) < len(words):
        _require_only_labels_between(line, [span for _, span in found], number)
    return found


def _end_of_label(line: str) -> int:
    """Where the cards begin, after a label and a row number."""
    end = 0
    if (label := _COLON_LABEL.match(line)) and _count_cards(label[0]) < 2:
        end = label.end()
    elif (label := _ARROW_LABEL.match(line)) and last_label(label[0]):
        end = 0 if _count_cards(label[0]) else label.end()
    row_number = _ROW_NUMBER.match(line, end)
    return row_number.end() if row_number else end


def _count_cards(text: str) -> int:
    return sum(parse_card(word[0]) is not None for word in find_words(text))


def _is_title(words: list[str], cards: int) -> bool:
    # "As" and "Ah" are words too, so a title is a line that is mostly longer words.
    has_few_cards = cards <= min(_CARDS_IN_A_TITLE, len(words) / 2)
    return has_few_cards and any(len(word) > 3 for word in words)


def _require_only_labels_between(line: str, spans: list[tuple[int, int]], number: int) -> None:
    edges = [0, *(edge for span in spans for edge in span), len(line)]
    for start, stop in zip(edges[::2], edges[1::2], strict=True):
        gap, has_cards_after = line[start:stop], stop < len(line)
        is_heading = has_cards_after and (
            last_label(gap) or (start == 0 and _ROW_HEADING.fullmatch(gap))
        )
        if (words := find_words(gap)) and not is_heading and not _LABEL_MARK.search(gap):
            raise Refused(
                Reason.BAD_DECK,
                'Line %(line)s: "%(word)s" is not a card. Write a rank and a suit: 7h, 10♦.',
                line=str(number),
                word="".join(c if c.isprintable() else "?" for c in words[0][0][:20]),
            )
