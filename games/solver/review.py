"""Finds the move that lost a game or its pass bonus, and advises on a game in progress.

These run in another process, so they take and give plain values.
"""

from enum import StrEnum
from typing import NamedTuple

from games.engine.cards import Card, Deck
from games.engine.deals import Deal
from games.engine.game import Game, Status, new_game, replay
from games.engine.history import Step
from games.engine.moves import FINISH, PAUSE, Move, TimedMove, parse_log, parse_move
from games.engine.position import START, Position
from games.engine.rules import RULE_SETS
from games.engine.scoring import clear_bonus
from games.phrases import Phrase, phrase
from games.solver.budget import Budget, BudgetSpent
from games.solver.explanations import better_way
from games.solver.foresight import judge
from games.solver.odds import Odds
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
    """One phrase for each sentence."""
    version: int | None = None
    """The game's version at the last position from which the best was still possible."""
    move: str | None = None
    """The move that was played there."""
    line: tuple[str, ...] = ()
    """The moves that win from there."""
    undos: int = 0
    """How many undos lead back there."""
    passes: int | None = None
    """For a lost bonus, the pass in which the game could have been won."""
    foreseeable: bool | None = None
    """None if no move is blamed, or if the budget ran out before it was judged."""
    cards: tuple[Card, ...] = ()
    """The cards that the explanation is about. The player had seen them all."""
    odds: Odds | None = None
    advice: Phrase | None = None
    """A sentence about what would have been better."""


def review(rules_id: str, deck: Deck, log: str, positions: int, start: Position = START) -> Review:
    """Finds the move that lost, and judges whether that could have been foreseen.

    Each of the two steps has a budget of `positions`.
    """
    found = turning_point(rules_id, deck, log, positions, start)
    if found.move is None:
        return found
    deal, moves = Deal.of(RULE_SETS[rules_id], deck), parse_log(log)
    step, seen = blamed_step(new_game(deal, start), moves, found)
    try:
        # A fresh budget: what the first step left over depends on the order of the unseen cards,
        # and the judgement must not.
        foresight = judge(deal, step, seen, found.passes, Budget(positions))
    except BudgetSpent:
        unsettled = phrase("Whether that was luck is too tangled to settle in the time allowed.")
        return found._replace(explanation=(*found.explanation, unsettled))
    advice = foresight.advice
    if not step.position.stock & ~seen:
        advice = better_way(deal, step, tuple(map(parse_move, found.line)))
    return found._replace(
        explanation=found.explanation + foresight.sentences,
        foreseeable=foresight.foreseeable,
        cards=foresight.cards,
        odds=foresight.odds,
        advice=advice,
    )


def turning_point(
    rules_id: str, deck: Deck, log: str, positions: int, start: Position = START
) -> Review:
    """The verdict on the moves of `log` that were not undone, within a budget of `positions`."""
    moves = parse_log(log)
    game = replay(new_game(Deal.of(RULE_SETS[rules_id], deck), start), moves)
    is_endgame = start != START
    try:
        if game.status is Status.WON:
            return _review_win(game, is_endgame, Budget(positions))
        return _review_unwon(game, _last_in_play(moves), is_endgame, Budget(positions))
    except BudgetSpent:
        return Review(
            Finding.UNKNOWN, (phrase("This one is too tangled to settle in the time allowed."),)
        )


def blamed_step(begun: Game, log: list[TimedMove], found: Review) -> tuple[Step, int]:
    """The move that `found` blames, and the stock cards that had been seen before it."""
    before = replay(begun, log[: found.version])
    return Step(before.position, log[before.version].move, before.version), before.seen


def _last_in_play(log: list[TimedMove]) -> int:
    """The last version that a line can be played from: neither finished nor paused."""
    version = len(log)
    while version and log[version - 1].move in (FINISH, PAUSE):
        version -= 1
    return version


def _review_win(game: Game, is_endgame: bool, budget: Budget) -> Review:
    rules = game.deal.rules
    if _has_pass_bonus(game.deal):
        best = _decide(game.deal, game.steps[0].position, budget, best_line=True)
        passes = best.passes or 1
        lost = clear_bonus(rules, passes - 1) - clear_bonus(rules, game.position.recycles)
        if lost:
            lead = _bonus_lost(passes, lost, is_endgame)
            return _blame(game, budget, Finding.LOST_BONUS, lead, passes)
        praise = phrase("You cleared it with the best score this deal allows.")
        if is_endgame:
            praise = phrase("You cleared it in the fewest passes this endgame allows.")
        return Review(Finding.PERFECT, (praise,))
    return Review(Finding.PERFECT, (phrase("You won: no move of yours lost the game."),))


def _review_unwon(game: Game, last_in_play: int, is_endgame: bool, budget: Budget) -> Review:
    now = _decide(game.deal, game.position, budget, best_line=True)
    if now.winnable:
        verdict = phrase("This game could still be won from its last position.")
        return Review(Finding.STILL_WINNABLE, (verdict,), last_in_play, None, _texts(now.line))
    steps = game.steps
    if not steps or not _decide(game.deal, steps[0].position, budget).winnable:
        comfort = phrase("Nobody could have won this deal. It was not you.")
        if is_endgame:
            comfort = phrase("Nobody could have won this endgame. It was not you.")
        return Review(Finding.UNWINNABLE, (comfort,))
    lead = phrase("The game could be won until here.")
    return _blame(game, budget, Finding.LOST_GAME, lead, None)


def _bonus_lost(number: int, points: int, is_endgame: bool) -> Phrase:
    if is_endgame:
        return phrase(
            "This endgame can be cleared in pass %(number)s, for %(points)s more points.",
            number=number,
            points=points,
        )
    return phrase(
        "This deal can be cleared in pass %(number)s, for %(points)s more points.",
        number=number,
        points=points,
    )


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
    undos = len(steps) - good
    return Review(finding, (lead,), step.version, step.move.text, _texts(line), undos, passes)


def _decide(
    deal: Deal,
    position: Position,
    budget: Budget,
    *,
    best_line: bool = False,
    max_passes: int | None = None,
) -> Verdict:
    """Like `solve`, but raises `BudgetSpent` where that would answer "unknown"."""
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
