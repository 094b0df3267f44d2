"""Finds the move that lost a game or its pass bonus, and advises on a game in progress.

These run in another process, so they take and give plain values.
"""

from enum import StrEnum
from typing import NamedTuple

from games.engine.cards import Deck
from games.engine.deals import Deal
from games.engine.game import Game, Status, new_game, replay
from games.engine.moves import FINISH, PAUSE, Move, TimedMove, parse_log
from games.engine.position import START, Position
from games.engine.rules import RULE_SETS
from games.engine.scoring import clear_bonus
from games.phrases import Phrase, phrase
from games.solver.budget import Budget, BudgetSpent
from games.solver.explanations import explain
from games.solver.solve import Verdict, solve


class Finding(StrEnum):
    PERFECT = "perfect"
    LOST_BONUS = "lost_bonus"
    LOST_GAME = "lost_game"
    STILL_WINNABLE = "still_winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"


class Review(NamedTuple):
    finding: Finding
    explanation: tuple[Phrase, ...]
    """Its sentences."""
    version: int | None = None
    """The game's version at the last position from which the best was still possible."""
    move: str | None = None
    """The move that was played there."""
    line: tuple[str, ...] = ()
    """What wins from there."""
    undos: int = 0
    """How many undos lead back there."""


def review(rules_id: str, deck: Deck, log: str, positions: int, start: Position = START) -> Review:
    """The verdict on the moves of `log` that were not undone, within a budget of `positions`."""
    moves = parse_log(log)
    game = replay(new_game(Deal.of(RULE_SETS[rules_id], deck), start), moves)
    try:
        if game.status is Status.WON:
            return _review_win(game, Budget(positions))
        return _review_unwon(game, _last_in_play(moves), Budget(positions))
    except BudgetSpent:
        return Review(
            Finding.UNKNOWN, (phrase("This one is too tangled to settle in the time allowed."),)
        )


def _last_in_play(log: list[TimedMove]) -> int:
    """The last version that a line can be played from: neither finished nor paused."""
    version = len(log)
    while version and log[version - 1].move in (FINISH, PAUSE):
        version -= 1
    return version


def _review_win(game: Game, budget: Budget) -> Review:
    rules = game.deal.rules
    if _has_pass_bonus(game.deal):
        best = _decide(game.deal, game.steps[0].position, budget, best_line=True)
        passes = best.passes or 1
        lost = clear_bonus(rules, passes - 1) - clear_bonus(rules, game.position.recycles)
        if lost:
            lead = phrase(
                "This deal can be cleared in pass %(number)s, for %(points)s more points.",
                number=passes,
                points=lost,
            )
            return _blame(game, budget, Finding.LOST_BONUS, lead, passes)
        return Review(
            Finding.PERFECT, (phrase("You cleared it with the best score this deal allows."),)
        )
    return Review(Finding.PERFECT, (phrase("You won: no move of yours lost the game."),))


def _review_unwon(game: Game, last_in_play: int, budget: Budget) -> Review:
    now = _decide(game.deal, game.position, budget, best_line=True)
    if now.winnable:
        verdict = phrase("This game could still be won from its last position.")
        return Review(Finding.STILL_WINNABLE, (verdict,), last_in_play, None, _texts(now.line))
    steps = game.steps
    if not steps or not _decide(game.deal, steps[0].position, budget).winnable:
        return Review(
            Finding.UNWINNABLE, (phrase("Nobody could have won this deal. It was not you."),)
        )
    lead = phrase("The game could be won until here.")
    return _blame(game, budget, Finding.LOST_GAME, lead, None)


def _blame(
    game: Game, budget: Budget, finding: Finding, lead: Phrase, passes: int | None
) -> Review:
    # No move brings a lost game back, so the turning point can be found by halving.
    steps = game.steps
    good, bad = 0, len(steps)
    while bad - good > 1:
        middle = (good + bad) // 2
        if _decide(game.deal, steps[middle].position, budget, max_passes=passes).winnable:
            good = middle
        else:
            bad = middle
    step = steps[good]
    line = _decide(game.deal, step.position, budget, best_line=True).line
    explanation = lead, explain(game.deal, step, line)
    undos = len(steps) - good
    return Review(finding, explanation, step.version, step.move.text, _texts(line), undos)


def _decide(
    deal: Deal,
    position: Position,
    budget: Budget,
    *,
    best_line: bool = False,
    max_passes: int | None = None,
) -> Verdict:
    verdict = solve(deal, position, max_passes=max_passes, budget=budget)
    if verdict.winnable and best_line and _has_pass_bonus(deal):
        verdict = solve(deal, position, fewest_passes=True, budget=budget)
    if verdict.winnable is None:
        raise BudgetSpent
    return verdict


def _has_pass_bonus(deal: Deal) -> bool:
    return len(deal.rules.scoring.clear) > 1


def _texts(line: tuple[Move, ...]) -> tuple[str, ...]:
    return tuple(move.text for move in line)
