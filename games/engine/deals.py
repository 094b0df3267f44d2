"""A deal (a deck under a rule set), the fixed shuffle, and the code that names a deck."""

import hashlib
import math
import random
import string
from itertools import permutations
from typing import NamedTuple

from games.engine.cards import KING, ORDERED_DECK, RANKS, SUITS, VALUE, Deck
from games.engine.pyramid import MIRROR_OF, PLACES
from games.engine.rules import RuleSet
from games.refusals import Reason, Refused

_DECKS = math.factorial(len(ORDERED_DECK))
_CODE_FORMAT = "1"
_CODE_DIGITS = string.digits + string.ascii_uppercase + string.ascii_lowercase
_CODE_LENGTH = 38
_CANONICAL = {card: card for card in ORDERED_DECK}
_SUIT_ORDERS = tuple(permutations(SUITS))
_PARTNER = dict(zip(RANKS[:-1], reversed(RANKS[:-1]), strict=True))


class Deal(NamedTuple):
    """A deck under a rule set.

    A card's place is its index in the deck: 0 to 27 in the pyramid, then the stock.
    """

    rules: RuleSet
    deck: Deck
    values: bytes
    """The value of the card at each place, from 1 for an Ace to 13 for a King."""
    places_of_value: tuple[int, ...]
    """For each value, a bit mask of the places that hold it."""

    @classmethod
    def of(cls, rules: RuleSet, deck: Deck) -> "Deal":
        if len(deck) != len(ORDERED_DECK) or set(deck) != VALUE.keys():
            raise Refused(Reason.BAD_DECK, "A deck has each of the 52 cards once.")
        values = bytes(VALUE[card] for card in deck)
        places = [0] * (KING + 1)
        for place, value in enumerate(values):
            places[value] |= 1 << place
        # Thousands of open games share the same 52 strings.
        return cls(rules, tuple(_CANONICAL[card] for card in deck), values, tuple(places))


def shuffle(seed: bytes) -> Deck:
    """The same deck for the same seed, on every Python and for ever."""
    return _numbered_deck(int.from_bytes(hashlib.sha512(seed).digest()) % _DECKS)


def disguised(deck: Deck, seed: bytes) -> Deck:
    """A deck that plays just the same, with its pairs renamed, new suits and perhaps mirrored."""
    chance = random.Random(seed)
    pairs = [rank + _PARTNER[rank] for rank in RANKS[:6]]
    renamed = "".join(pair[:: chance.choice((1, -1))] for pair in chance.sample(pairs, len(pairs)))
    ranks = "".join(card[0] for card in deck).translate(str.maketrans("".join(pairs), renamed))
    if chance.getrandbits(1):
        ranks = mirrored(ranks) + ranks[PLACES:]
    suits = {rank: iter(chance.choice(_SUIT_ORDERS)) for rank in RANKS}
    return tuple(rank + next(suits[rank]) for rank in ranks)


def pyramid_ranks(deck: Deck) -> str:
    return "".join(card[0] for card in deck[:PLACES])


def mirrored(ranks: str) -> str:
    return "".join(ranks[place] for place in MIRROR_OF)


def pyramid_pattern(ranks: str) -> str:
    """A key that is equal for two pyramids if help with one would be help with the other.

    It says only which cards pair, so it survives mirroring and any renaming that keeps the pairs.
    """
    return min(_lettered(ranks), _lettered(mirrored(ranks)))


def _lettered(ranks: str) -> str:
    """Letters each pair as it first appears: `9 4 K 2 9` and `A Q K 7 A` are both `a A K b a`."""
    letters, unused = {"K": "K"}, iter(string.ascii_lowercase)
    for rank in ranks:
        if rank not in letters:
            letters[rank] = next(unused)
            letters[_PARTNER[rank]] = letters[rank].upper()
    return "".join(letters[rank] for rank in ranks)


def deck_code(deck: Deck) -> str:
    """The code in a deal's link: the deck's number among all orders of the cards, in base 62."""
    left = list(ORDERED_DECK)
    number, weight = 0, 1
    for card in deck:
        number += left.index(card) * weight
        weight *= len(left)
        left.remove(card)
    digits = ""
    for _ in range(_CODE_LENGTH):
        number, digit = divmod(number, len(_CODE_DIGITS))
        digits += _CODE_DIGITS[digit]
    return _CODE_FORMAT + digits


def parse_deck_code(code: str) -> Deck:
    digits = code[1:]
    if code[:1] == _CODE_FORMAT and len(digits) == _CODE_LENGTH and set(digits) <= {*_CODE_DIGITS}:
        number = 0
        for digit in reversed(digits):
            number = number * len(_CODE_DIGITS) + _CODE_DIGITS.index(digit)
        if number < _DECKS:
            return _numbered_deck(number)
    raise Refused(Reason.BAD_CODE, "That deal link is cut short or mistyped. Ask for it again.")


def _numbered_deck(number: int) -> Deck:
    left = list(ORDERED_DECK)
    deck = []
    while left:
        number, index = divmod(number, len(left))
        deck.append(left.pop(index))
    return tuple(deck)
