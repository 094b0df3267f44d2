"""A computer rival's game: the careful player, who also misses traps, backs up and gives up.

It plays any rule set that is raced, and sees only what a person sees. See `careful.py` for traps.
"""

import random
from collections.abc import Iterator
from typing import NamedTuple

from games.engine.deals import Deal
from games.engine.game import Game, Status, new_game, play
from games.engine.hints import legal_moves
from games.engine.history import Step
from games.engine.moves import FINISH, RESTART, UNDO, Move
from games.engine.position import Position, advance
from games.solver.layout import Layout

_SECOND_THOUGHTS = 0.2
"""The chance, at each of the moves just after a trap, of seeing that it was one."""
_MOVES_OF_DOUBT = 4
_MOST_UNDOS = 12
"""To go further back than this, the rival restarts, as a person would."""
_TRYING_ANOTHER_WAY = 0.25
"""After a restart, the chance of passing over a pair that was taken at this point before."""


class Temper(NamedTuple):
    care: float
    """The chance of noticing a trap."""
    grit: float
    """The chance that it goes back when it is stuck. Otherwise it gives up."""


def play_like_a_person(deal: Deal, temper: Temper, chance: random.Random) -> Iterator[Move]:
    """Yields the moves of one whole game, which ends with a win or with Finish."""
    mind, game = _Mind(deal, temper, chance), new_game(deal)
    while not game.is_final:
        for move in mind.next_moves(game):
            game = play(game, move, 0)
            yield move


class _Mind:
    def __init__(self, deal: Deal, temper: Temper, chance: random.Random) -> None:
        self._deal, self._layout, self._chance = deal, Layout(deal), chance
        self._care, self._grit = temper
        self._known_traps: set[tuple[int, Move]] = set()
        self._tried: set[tuple[Position, Move]] = set()
        self._trap: Step | None = None
        """The trap that the rival has fallen into, whether or not it has noticed."""

    def next_moves(self, game: Game) -> list[Move]:
        if game.status is Status.STUCK:
            tries_again = game.history and self._chance.random() < self._grit
            return self._go_back(game) if tries_again else [FINISH]
        is_recent = self._trap and game.version - self._trap.version <= _MOVES_OF_DOUBT
        if is_recent and self._chance.random() < _SECOND_THOUGHTS:
            return self._go_back(game)
        move = self._choose(game.position)
        if not self._trap and self._is_trap(game.position, move):
            self._trap = Step(game.position, move, game.version)
        return [move]

    def _choose(self, position: Position) -> Move:
        moves = list(legal_moves(self._deal, position))
        if kings := [move for move in moves if len(move.cards) == 1]:
            return kings[0]
        pairs = [move for move in moves if move.cards]
        self._chance.shuffle(pairs)
        # If it likes no pair, the last move is the draw, or else the pair that it must take.
        return next((pair for pair in pairs if self._likes(position, pair)), moves[-1])

    def _likes(self, position: Position, pair: Move) -> bool:
        if (position, pair) in self._tried and self._chance.random() < _TRYING_ANOTHER_WAY:
            return False
        is_wary = (position.pyramid, pair) in self._known_traps
        return not (
            (is_wary or self._chance.random() < self._care) and self._is_trap(position, pair)
        )

    def _go_back(self, game: Game) -> list[Move]:
        trap, self._trap = self._trap, None
        if trap:
            self._known_traps.add((trap.position.pyramid, trap.move))
            if (undos := game.version - trap.version) <= min(_MOST_UNDOS, game.undoable):
                return [UNDO] * undos
        else:
            self._tried |= {(step.position, step.move) for step in game.steps}
        return [RESTART]

    def _is_trap(self, position: Position, move: Move) -> bool:
        return (
            bool(move.cards)
            and self._layout.wins_freely_from(position)
            and not self._layout.wins_freely_from(advance(self._deal, position, move))
        )
