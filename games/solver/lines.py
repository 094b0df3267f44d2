"""Turns a search's removals into a line that the engine accepts, with its draws and Kings."""

from games.engine.cards import KING
from games.engine.deals import Deal
from games.engine.moves import DRAW, RECYCLE, Move, removal
from games.engine.position import Position
from games.engine.pyramid import FULL_SHAPE, playable_mask


def spell_out(deal: Deal, position: Position, removals: list[int]) -> list[Move]:
    rules, deck = deal.rules, deal.deck
    # In Draw Three the search says when a talon King goes. Any other goes as soon as it can.
    kings = deal.places_of_value[KING] & (-1 if rules.draw == 1 else FULL_SHAPE)
    shape, stock, waste = position[:3]
    waiting, line = [0, *reversed(removals)], []
    while shape or (rules.must_remove_all and stock | waste):
        in_reach = playable_mask(shape) | 1 << waste.bit_length() >> 1
        if rules.open_stock:
            in_reach |= stock & -stock
        if king := in_reach & kings:
            cards = king & -king
        elif waiting[-1] and not waiting[-1] & ~in_reach:
            cards = waiting.pop()
        elif stock:
            for _ in range(rules.draw):
                waste, stock = waste | stock & -stock, stock & stock - 1
            line.append(DRAW)
            continue
        else:
            waste, stock = 0, waste
            line.append(RECYCLE)
            continue
        first, last = deck[(cards & -cards).bit_length() - 1], deck[cards.bit_length() - 1]
        line.append(removal(first) if first is last else removal(first, last))
        shape, stock, waste = shape & ~cards, stock & ~cards, waste & ~cards
    return line
