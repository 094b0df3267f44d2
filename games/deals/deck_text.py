"""Reads decks as people write them: one a line, or laid out over several lines."""

from games.deals.card_spelling import NEARLY_A_DECK
from games.deals.deck_layout import arrange, where
from games.deals.deck_lines import WrittenCard, read_lines
from games.engine.cards import ORDERED_DECK, Card, Deck
from games.phrases import Phrase, counted, phrase
from games.refusals import Reason, Refused
from games.typed_text import plain_forms

MAX_CHARACTERS = 8000
_DECK_SIZE = len(ORDERED_DECK)


def parse_decks(text: str) -> list[Deck]:
    lines = [part for line in read_lines(text) for part in _split_whole_decks(line)]
    if not lines:
        raise Refused(
            Reason.BAD_DECK, "No cards found. Write a deck as 52 cards, such as: 6d 5h Ah 10s ..."
        )
    return [_deck(cards) for cards in _group_by_deck(lines)]


def parse_deck(text: str) -> Deck:
    # Measured again in plain forms, because one character can expand into eighteen.
    if len(text) > MAX_CHARACTERS or len(plain_forms(text)) > MAX_CHARACTERS:
        raise Refused(
            Reason.BAD_DECK,
            "A deck can have at most %(most)s characters. Give only its 52 cards.",
            most=MAX_CHARACTERS,
        )
    decks = parse_decks(text)
    if len(decks) > 1:
        raise Refused(Reason.BAD_DECK, "That is %(decks)s decks. Give one.", decks=len(decks))
    return decks[0]


def _split_whole_decks(line: list[WrittenCard]) -> list[list[WrittenCard]]:
    if len(line) % _DECK_SIZE:
        return [line]
    return [line[start : start + _DECK_SIZE] for start in range(0, len(line), _DECK_SIZE)]


def _group_by_deck(lines: list[list[WrittenCard]]) -> list[list[WrittenCard]]:
    groups: list[list[WrittenCard]] = [[]]
    for index, line in enumerate(lines):
        # A deck that lacks a card must not borrow one from the next.
        is_apex = [len(row) for row in lines[index : index + 3]] == [1, 2, 3]
        is_whole = len(line) >= NEARLY_A_DECK
        count = len(groups[-1])
        if count >= _DECK_SIZE or (count >= NEARLY_A_DECK and (is_apex or is_whole)):
            groups.append([])
        groups[-1] += line
    return groups


def _deck(cards: list[WrittenCard]) -> Deck:
    line_of: dict[Card, int] = {}
    repeats = []
    for card, line, _ in cards:
        if card in line_of:
            repeats.append(_repeated(card, line_of[card], line))
        line_of.setdefault(card, line)
    missing = [card for card in ORDERED_DECK if card not in line_of]
    if not (repeats or missing):
        return arrange(cards)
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
        where=where(cards),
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
