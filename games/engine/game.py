"""A game: a deal and the moves played on it, with undo, its status and its result."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from games.engine.deals import Deal
from games.engine.hints import hint
from games.engine.history import (
    History,
    Step,
    count_steps,
    first_step,
    steps_of,
    take_last,
    with_step,
)
from games.engine.moves import FINISH, PAUSE, RESTART, RESUME, UNDO, Move, TimedMove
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


_FINAL = frozenset({Status.WON, Status.FINISHED})


class GameResult(NamedTuple):
    """A game's figures at one moment. `result_of` gives the moment that counts."""

    cleared: bool
    score: int
    time_ms: int
    version: int
    position: Position
    undos: int = 0
    """Uses of undo and restart."""
    taken_back: int = 0
    """How many moves those undos and restarts took back."""


class Game(NamedTuple):
    deal: Deal
    position: Position
    status: Status
    score: int
    hint: Move | None
    seen: int
    """The places of the stock cards that have been face up, even if undone since."""
    peak: GameResult
    """The figures at the moment when the score first reached its highest."""
    version: int = 0
    time_ms: int = 0
    history: History = None
    undoable: int = 0
    undos: int = 0
    taken_back: int = 0
    has_ended: bool = False
    """Whether it has ever been stuck, won or finished. From then on it has a result to save."""
    is_paused: bool = False

    @property
    def is_final(self) -> bool:
        return self.status in _FINAL

    @property
    def steps(self) -> list[Step]:
        """The moves that lead from the deal to this position."""
        return steps_of(self.history)


class Outcome(NamedTuple):
    """What a legal move leads to, whenever it is made."""

    move: Move
    position: Position
    status: Status
    hint: Move | None
    history: History
    undoable: int


def new_game(deal: Deal, start: Position = START) -> Game:
    """A game with no moves. Any `start` but the deal's makes it an endgame, with its stock seen."""
    points, first_hint = score(deal.rules, start), hint(deal, start)
    status = Status.PLAYING if first_hint else Status.STUCK
    peak = GameResult(cleared=False, score=points, time_ms=0, version=0, position=start)
    seen = _face_up(deal, start) if start == START else START.stock
    return Game(deal, start, status, points, first_hint, seen, peak)


def play(game: Game, move: Move, time_ms: int) -> Game:
    """The game after one more move, made `time_ms` after the deal."""
    return accept(game, check(game, move), time_ms)


def check(game: Game, move: Move) -> Outcome:
    """Refuses a move that is not legal. A server does this before it knows the move's time."""
    if game.is_final:
        raise Refused(Reason.GAME_OVER, "This game is over.")
    if game.is_paused and move is not RESUME and move is not FINISH:
        raise Refused(Reason.PAUSED, "This game is paused. Resume it to play on.")
    # A pause needs room for its resume too.
    if game.version + (move is PAUSE) >= MAX_MOVES and move is not FINISH:
        raise Refused(
            Reason.TOO_MANY_MOVES, "A game can have %(most)s moves. Finish it.", most=MAX_MOVES
        )
    position, history, undoable = _follow(game, move)
    next_hint = None
    if move is FINISH:
        status = Status.FINISHED
    elif is_won(game.deal.rules, position):
        status = Status.WON
    else:
        next_hint = hint(game.deal, position)
        status = Status.PLAYING if next_hint else Status.STUCK
    return Outcome(move, position, status, next_hint, history, undoable)


def accept(game: Game, outcome: Outcome, time_ms: int) -> Game:
    """The game after a move that `check` has allowed, now that the move's time is known."""
    move, position, status, next_hint, history, undoable = outcome
    deal, version, peak = game.deal, game.version + 1, game.peak
    points = score(deal.rules, position)
    undos, taken_back = game.undos, game.taken_back
    if move is UNDO or move is RESTART:
        undos += 1
        taken_back += 1 if move is UNDO else count_steps(game.history)
    if points > peak.score:
        peak = GameResult(
            status is Status.WON, points, time_ms, version, position, undos, taken_back
        )
    has_ended = game.has_ended or status is not Status.PLAYING
    seen = game.seen | _face_up(deal, position)
    # Positional arguments, because naming the fields would slow every move of every replay.
    return Game(
        deal, position, status, points, next_hint, seen, peak,
        version, time_ms, history, undoable, undos, taken_back, has_ended, move is PAUSE,
    )  # fmt: skip


def result_of(game: Game) -> GameResult:
    """The point at which a game counts: its clear, or else when it first had its best score."""
    return present_figures(game) if game.status is Status.WON else game.peak


def present_figures(game: Game) -> GameResult:
    return GameResult(
        cleared=game.status is Status.WON,
        score=game.score,
        time_ms=game.time_ms,
        version=game.version,
        position=game.position,
        undos=game.undos,
        taken_back=game.taken_back,
    )


def replay(game: Game, log: Iterable[TimedMove]) -> Game:
    for time_ms, move in log:
        game = play(game, move, time_ms)
    return game


def _follow(game: Game, move: Move) -> tuple[Position, History, int]:
    """The position, history and number of undoable moves that a move leads to."""
    history, memory = game.history, game.deal.rules.undo_memory
    if move is FINISH:
        return game.position, history, 0
    if move is PAUSE or move is RESUME:
        if move is RESUME and not game.is_paused:
            raise Refused(Reason.NOT_PAUSED, "This game is not paused.")
        return game.position, history, game.undoable
    if move is UNDO or move is RESTART:
        if history is None:
            raise Refused(Reason.NOTHING_TO_UNDO, "There is no move to take back.")
        if move is RESTART:
            return first_step(history).position, None, 0
        if not game.undoable:
            raise Refused(
                Reason.NOTHING_TO_UNDO, "Undo reaches back only %(most)s moves.", most=memory or 0
            )
        step, earlier = take_last(history)
        return step.position, earlier, game.undoable - 1
    if game.status is Status.STUCK:
        raise Refused(Reason.STUCK, "No move can clear another card. Undo, or finish the game.")
    return (
        advance(game.deal, game.position, move),
        with_step(history, game.position, move, game.version),
        game.undoable if game.undoable == memory else game.undoable + 1,
    )


def _face_up(deal: Deal, position: Position) -> int:
    return position.waste | (position.stock & -position.stock if deal.rules.open_stock else 0)
