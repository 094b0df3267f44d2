"""A game: a deal and the moves played on it, with undo, its status and its best ending."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from games.engine.deals import Deal
from games.engine.hints import hint
from games.engine.moves import FINISH, RESTART, UNDO, Move, TimedMove
from games.engine.position import START, Position, advance, is_won
from games.engine.scoring import score
from games.refusals import Reason, Refused

MAX_MOVES = 5000


class Status(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    STUCK = "stuck"
    WON = "won"
    FINISHED = "finished"


class Step(NamedTuple):
    """A move that has not been undone: a link in a list that runs back to the deal."""

    position: Position
    """Before the move."""
    move: Move
    version: int
    """Before the move."""
    earlier: "Step | None"


class Ending(NamedTuple):
    """A moment at which the game was won, stuck or finished."""

    status: Status
    score: int
    time_ms: int
    version: int
    undos: int

    @property
    def merit(self) -> tuple[bool, int]:
        return merit(self.status, self.score)


class Game(NamedTuple):
    deal: Deal
    position: Position
    status: Status
    score: int
    hint: Move | None
    seen: int
    """The places of the stock cards that have been face up, even if undone since."""
    peak_score: int
    peak_time_ms: int = 0
    version: int = 0
    time_ms: int = 0
    last_step: Step | None = None
    undoable: int = 0
    undos: int = 0
    best_ending: Ending | None = None

    @property
    def is_final(self) -> bool:
        return self.status is Status.WON or self.status is Status.FINISHED

    @property
    def steps(self) -> list[Step]:
        """The moves that lead from the deal to this position."""
        steps, step = [], self.last_step
        while step:
            steps.append(step)
            step = step.earlier
        return steps[::-1]


class Outcome(NamedTuple):
    """What a legal move leads to, whenever it is made."""

    move: Move
    position: Position
    status: Status
    hint: Move | None
    last_step: Step | None
    undoable: int


def merit(status: Status, points: int) -> tuple[bool, int]:
    """Orders endings: a win beats any score."""
    return status is Status.WON, points


def new_game(deal: Deal) -> Game:
    points, first_hint = score(deal.rules, START), hint(deal, START)
    status = Status.PLAYING if first_hint else Status.STUCK
    return Game(deal, START, status, points, first_hint, _face_up(deal, START), points)


def play(game: Game, move: Move, time_ms: int) -> Game:
    """The game after one more move, made `time_ms` after the deal."""
    return accept(game, check(game, move), time_ms)


def check(game: Game, move: Move) -> Outcome:
    """Refuses a move that is not legal. A server does this before it knows the move's time."""
    if game.is_final:
        raise Refused(Reason.GAME_OVER, "This game is over.")
    if game.version >= MAX_MOVES and move is not FINISH:
        raise Refused(Reason.TOO_MANY_MOVES, f"A game can have {MAX_MOVES:,} moves. Finish it.")
    position, last_step, undoable = _follow(game, move)
    next_hint = None
    if move is FINISH:
        status = Status.FINISHED
    elif is_won(game.deal.rules, position):
        status = Status.WON
    else:
        next_hint = hint(game.deal, position)
        status = Status.PLAYING if next_hint else Status.STUCK
    return Outcome(move, position, status, next_hint, last_step, undoable)


def accept(game: Game, outcome: Outcome, time_ms: int) -> Game:
    move, position, status, next_hint, last_step, undoable = outcome
    deal, version = game.deal, game.version + 1
    points = score(deal.rules, position)
    undos = game.undos + (move is UNDO or move is RESTART)

    best_ending = game.best_ending
    if status is not Status.PLAYING:
        ending = Ending(status, points, time_ms, version, undos)
        if best_ending is None or ending.merit > best_ending.merit:
            best_ending = ending

    is_peak = points > game.peak_score
    return Game(
        deal,
        position,
        status,
        points,
        next_hint,
        game.seen | _face_up(deal, position),
        points if is_peak else game.peak_score,
        time_ms if is_peak else game.peak_time_ms,
        version,
        time_ms,
        last_step,
        undoable,
        undos,
        best_ending,
    )


def replay(game: Game, log: Iterable[TimedMove]) -> Game:
    for time_ms, move in log:
        game = play(game, move, time_ms)
    return game


def _follow(game: Game, move: Move) -> tuple[Position, Step | None, int]:
    """The position, last step and number of undoable moves that a move leads to."""
    step, memory = game.last_step, game.deal.rules.undo_memory
    if move is FINISH:
        return game.position, step, 0
    if move is UNDO or move is RESTART:
        if step is None:
            raise Refused(Reason.NOTHING_TO_UNDO, "There is no move to take back.")
        if move is RESTART:
            return START, None, 0
        if not game.undoable:
            raise Refused(Reason.NOTHING_TO_UNDO, f"Undo reaches back only {memory} moves.")
        return step.position, step.earlier, game.undoable - 1
    if game.status is Status.STUCK:
        raise Refused(Reason.STUCK, "No move can clear another card. Undo, or finish the game.")
    return (
        advance(game.deal, game.position, move),
        Step(game.position, move, game.version, step),
        game.undoable if game.undoable == memory else game.undoable + 1,
    )


def _face_up(deal: Deal, position: Position) -> int:
    return position.waste | (position.stock & -position.stock if deal.rules.open_stock else 0)
