"""Games that a player who takes any pair on sight loses, or wins too late, for reviews to judge."""

import random
from functools import cache

from games.engine.deals import Deal, shuffle
from games.engine.game import Status, new_game, play
from games.engine.hints import legal_moves
from games.engine.rules import RULE_SETS

_MOST_PASSES = 8
"""Where the rules set no limit, the player gives up."""

EXAMPLES = {
    "stranded": ("classic", 25),
    "deadlocked": ("classic", 143),
    "known order": ("classic", 58),
    "unseen did not matter": ("classic", 137),
    "known order, bonus": ("classic", 394),
    "poor bet": ("classic", 426),
    "poor bet, bonus": ("classic", 184),
    "luck": ("classic", 38),
    "luck, bonus": ("classic", 331),
    "relaxed": ("relaxed", 27),
    "thirteens": ("thirteens", 38),
    "open stock": ("open-stock", 31),
    "strict": ("strict", 19),
    "draw three": ("draw-three", 33),
}
"""The rule set and number of a game of each kind, chosen for being quick to judge."""


def on_sight_game(rules_id, number):
    """A seeded deal, and the moves of a final game on it."""
    deal = Deal.of(RULE_SETS[rules_id], shuffle(f"review {number}".encode()))
    game, moves, chance = new_game(deal), [], random.Random(number)
    while game.status is Status.PLAYING and game.position.recycles < _MOST_PASSES:
        legal = list(legal_moves(deal, game.position))
        kings, pairs = ([move for move in legal if len(move.cards) == size] for size in (1, 2))
        move = chance.choice(kings or pairs or legal)
        game = play(game, move, 0)
        moves.append(move.text)
    return deal, moves if game.is_final else [*moves, "finish"]


@cache
def example(name):
    return on_sight_game(*EXAMPLES[name])
