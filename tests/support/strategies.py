"""Random legal games, for property tests."""

import random

from hypothesis import strategies

from games.engine.deals import Deal, shuffle
from games.engine.game import Status, new_game, play
from games.engine.hints import legal_moves
from games.engine.moves import UNDO, TimedMove
from games.engine.rules import RULE_SETS


def random_game(rules_id, seed, length=150):
    """Every state that the game passes through, and its log."""
    chance = random.Random(seed)
    games, log = [new_game(Deal.of(RULE_SETS[rules_id], shuffle(str(seed).encode())))], []
    while len(log) < length and not (game := games[-1]).is_final:
        moves = list(legal_moves(game.deal, game.position)) if game.status is Status.PLAYING else []
        if game.undoable and (not moves or chance.random() < 0.1):
            move = UNDO
        elif moves:
            move = moves[0] if chance.random() < 0.8 else chance.choice(moves)
        else:
            break
        log.append(TimedMove(game.time_ms + chance.randrange(3000), move))
        games.append(play(game, move, log[-1].time_ms))
    return games, log


random_games = strategies.builds(
    random_game, strategies.sampled_from(list(RULE_SETS)), strategies.integers(0, 10**9)
)
