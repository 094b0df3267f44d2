"""Where the cards lie, and how a draw, a recycle or a removal changes that."""

from typing import NamedTuple

from games.engine.cards import KING, VALUE, Card, card_label, listed_cards
from games.engine.deals import Deal
from games.engine.moves import DRAW, Move
from games.engine.pyramid import COVERS, FULL_SHAPE, PLACES, places_in, playable_places
from games.engine.rules import RuleSet
from games.phrases import Phrase, phrase
from games.refusals import Reason, Refused


class Position(NamedTuple):
    """Each pile is a bit mask of places in the deck.

    Stock and waste never change their order, so the stock's top is its lowest bit and the
    waste's top its highest.
    """

    pyramid: int = FULL_SHAPE
    stock: int = (1 << 52) - 1 - FULL_SHAPE
    waste: int = 0
    recycles: int = 0
    removals: int = 0
    cards_turned: int = 0


START = Position()


def is_won(rules: RuleSet, position: Position) -> bool:
    if position.pyramid:
        return False
    return not (rules.must_remove_all and position.stock | position.waste)


def passes_left(rules: RuleSet, position: Position) -> int | None:
    """The recycles still allowed, or None if there is no limit."""
    return None if rules.passes is None else rules.passes - 1 - position.recycles


def can_recycle(rules: RuleSet, position: Position) -> bool:
    return not position.stock and bool(position.waste) and passes_left(rules, position) != 0


def playable(rules: RuleSet, position: Position) -> tuple[int, ...]:
    """The places of the playable cards, those in the pyramid first."""
    places = playable_places(position.pyramid)
    if position.waste:
        places += (position.waste.bit_length() - 1,)
    if rules.open_stock and position.stock:
        places += ((position.stock & -position.stock).bit_length() - 1,)
    return places


def advance(deal: Deal, position: Position, move: Move) -> Position:
    """The position after a removal, a draw or a recycle."""
    if move.cards:
        return _remove(deal, position, move.cards)
    return _draw(deal.rules, position) if move is DRAW else _recycle(deal.rules, position)


def _draw(rules: RuleSet, position: Position) -> Position:
    pyramid, stock, waste, recycles, removals, turned = position
    if not stock:
        raise Refused(Reason.STOCK_EMPTY, "The stock is empty.")
    rest = stock
    for _ in range(rules.draw):
        rest &= rest - 1
    drawn = stock ^ rest
    return Position(pyramid, rest, waste | drawn, recycles, removals, turned + drawn.bit_count())


def _recycle(rules: RuleSet, position: Position) -> Position:
    if position.stock:
        raise Refused(Reason.STOCK_NOT_EMPTY, "The waste turns over only when the stock is empty.")
    if not position.waste:
        raise Refused(Reason.WASTE_EMPTY, "There are no cards left to turn over.")
    if passes_left(rules, position) == 0:
        raise Refused(Reason.NO_PASSES_LEFT, "That was the last pass through the stock.")
    return position._replace(stock=position.waste, waste=0, recycles=position.recycles + 1)


def _remove(deal: Deal, position: Position, cards: tuple[Card, ...]) -> Position:
    in_reach = playable(deal.rules, position)
    kept, total = -1, 0
    for card in cards:
        place = deal.deck.index(card)
        if place not in in_reach:
            raise _out_of_reach(deal, position, place)
        kept &= ~(1 << place)
        total += VALUE[card]
    if total != KING:
        raise Refused(Reason.NOT_THIRTEEN, _not_thirteen(cards, total))
    pyramid, stock, waste, recycles, removals, turned = position
    return Position(pyramid & kept, stock & kept, waste & kept, recycles, removals + 1, turned)


def _not_thirteen(cards: tuple[Card, ...], total: int) -> Phrase:
    if len(cards) == 1:
        return phrase("%(card)s needs a partner to make 13.", card=listed_cards(cards))
    return phrase("%(cards)s total %(total)s, not 13.", cards=listed_cards(cards), total=total)


def _out_of_reach(deal: Deal, position: Position, place: int) -> Refused:
    name = card_label(deal.deck[place])
    if place < PLACES and position.pyramid >> place & 1:
        covers = places_in(position.pyramid & COVERS[place])
        names = listed_cards(deal.deck[cover] for cover in covers)
        return Refused(Reason.COVERED, "%(card)s is covered by %(cards)s.", card=name, cards=names)
    # One wording for every other card, so that a refusal says nothing about the stock.
    return Refused(Reason.NOT_PLAYABLE, "%(card)s cannot be played now.", card=name)
