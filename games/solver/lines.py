"""Turns a search's removals into a line that the engine accepts, with its draws and Kings."""

from games.engine.cards import KING
from games.engine.deals import Deal
from games.engine.moves import DRAW, RECYCLE, Move, removal
from games.engine.position import Position, advance, is_won, playable
from games.engine.pyramid import PLACES, places_in


def spell_out(deal: Deal, position: Position, removals: list[int]) -> list[Move]:
    rules = deal.rules
    waiting = [places_in(places) for places in reversed(removals)]
    line = []
    while not is_won(rules, position):
        in_reach = playable(rules, position)
        kings = [
            place
            for place in in_reach
            if deal.values[place] == KING and (place < PLACES or rules.draw == 1)
        ]
        if kings:
            move = removal(deal.deck[kings[0]])
        elif waiting and all(place in in_reach for place in waiting[-1]):
            move = removal(*(deal.deck[place] for place in waiting.pop()))
        else:
            move = DRAW if position.stock else RECYCLE
        position = advance(deal, position, move)
        line.append(move)
    return line
