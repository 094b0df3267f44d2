"""Cards, written as a rank and a suit: `7h`, `Td`."""

from collections.abc import Iterable

from games.phrases import Phrase, phrase

Card = str
Deck = tuple[Card, ...]

RANKS = "A23456789TJQK"
SUITS = "cdhs"
KING = 13
ORDERED_DECK: Deck = tuple(rank + suit for suit in SUITS for rank in RANKS)
VALUE: dict[Card, int] = {card: RANKS.index(card[0]) + 1 for card in ORDERED_DECK}

_SUIT_SYMBOLS = dict(zip(SUITS, "♣♦♥♠", strict=True))


def card_label(card: Card) -> str:
    """The card as players read it: `10♦`."""
    return card[0].replace("T", "10") + _SUIT_SYMBOLS[card[1]]


def listed_cards(cards: Iterable[Card]) -> str | Phrase:
    """Like "7♠, 7♥ and 7♦", with the reader's own comma."""
    first, *rest = map(card_label, cards)
    listed: str | Phrase = first
    for label in rest[:-1]:
        listed = phrase("%(first)s, %(second)s", first=listed, second=label)
    return phrase("%(first)s and %(second)s", first=listed, second=rest[-1]) if rest else listed
