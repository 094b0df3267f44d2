"""A plain search over the engine's own moves, with none of the solver's short cuts."""

from games.engine.hints import legal_moves
from games.engine.position import advance, is_won


def reachable(deal, start):
    """Every position that legal moves lead to, whatever the engine thinks of being stuck."""

    def key(position):
        return position[:3], position.recycles if deal.rules.passes else 0

    seen, waiting = {key(start)}, [start]
    while waiting:
        position = waiting.pop()
        yield position
        for move in () if is_won(deal.rules, position) else legal_moves(deal, position):
            following = advance(deal, position, move)
            if key(following) not in seen:
                seen.add(key(following))
                waiting.append(following)


def winning_passes(deal, start):
    return {end.recycles + 1 for end in reachable(deal, start) if is_won(deal.rules, end)}
