"""What can be done in a position: its legal moves, the plain hint, and whether it is stuck."""

from collections.abc import Iterator

from games.engine.cards import KING
from games.engine.deals import Deal
from games.engine.moves import DRAW, RECYCLE, Move, removal
from games.engine.position import Position, advance, can_recycle, playable
from games.engine.pyramid import playable_places
from games.engine.rules import EarlyStuck


def legal_moves(deal: Deal, position: Position) -> Iterator[Move]:
    """The removals, those within the pyramid first; then the draw or the recycle."""
    places = playable(deal.rules, position)
    deck, values = deal.deck, deal.values
    earlier = 0
    for place in places:
        value = values[place]
        if value == KING:
            yield removal(deck[place])
        partners = earlier & deal.places_of_value[KING - value]
        while partners:
            partner = partners.bit_length() - 1
            partners ^= 1 << partner
            yield removal(deck[partner], deck[place])
        earlier |= 1 << place
    if position.stock:
        yield DRAW
    elif can_recycle(deal.rules, position):
        yield RECYCLE


def hint(deal: Deal, position: Position) -> Move | None:
    """A move that needs no unseen card to find, or None if the position is stuck."""
    early_stuck = deal.rules.early_stuck
    if early_stuck is EarlyStuck.NO_MATCH_LEFT and not _has_match(deal, position):
        return None
    if early_stuck is EarlyStuck.NO_REMOVAL_IN_REACH and not _reaches_removal(deal, position):
        return None
    return next(legal_moves(deal, position), None)


def _has_match(deal: Deal, position: Position) -> bool:
    """Whether any playable pyramid card is a King, or has a partner that it could reach."""
    # A player can work out which cards the stock holds, so this gives away nothing of their order.
    partners = position.stock | position.waste
    for place in playable_places(position.pyramid):
        value = deal.values[place]
        if value == KING or partners & deal.places_of_value[KING - value]:
            return True
        partners |= 1 << place
    return False


def _reaches_removal(deal: Deal, position: Position) -> bool:
    # The rest of this pass and one whole pass more show every card that can come to the top.
    last_pass = position.recycles + 1
    while position.recycles <= last_pass:
        move = next(legal_moves(deal, position), None)
        if move is None or move.cards:
            return move is not None
        position = advance(deal, position, move)
    return False
