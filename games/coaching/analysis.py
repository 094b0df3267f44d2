"""Asks the solver about a game, with a budget, a cache and a limit for each player."""

import asyncio
import re
from collections.abc import Callable

from cachetools import LRUCache

from games import limits
from games.engine.cards import Deck
from games.engine.deals import Deal
from games.engine.position import START, Position
from games.runtime.solvers import coach_pool
from games.runtime.tasks import spawn
from games.runtime.worker import Part
from games.solver.review import Review, review, turning_point

BUDGET_POSITIONS = 2_000_000
_CACHED_REVIEWS = 500
_TIME_OF_A_MOVE = re.compile(r"(?<!\S)\d+:")
"""Times are set to 0 before asking, so that games with the same moves share a cached answer."""

Inquiry = Callable[[str, Deck, str, int, Position], Review]


class Analyst:
    def __init__(self) -> None:
        self._reviews: LRUCache[object, asyncio.Task[Review]] = LRUCache(_CACHED_REVIEWS)

    async def review(self, player_id: int, deal: Deal, log: str, start: Position = START) -> Review:
        return await self._ask(review, player_id, deal, log, start)

    async def turning_point(self, player_id: int, deal: Deal, log: str, start: Position) -> Review:
        """Finds only the move that lost. It is far less work than also judging luck."""
        return await self._ask(turning_point, player_id, deal, log, start)

    async def _ask(
        self, inquiry: Inquiry, player_id: int, deal: Deal, log: str, start: Position
    ) -> Review:
        await limits.spend(limits.SOLVER_QUESTIONS, player_id)
        moves = _TIME_OF_A_MOVE.sub("0:", log)
        arguments = deal.rules.id, deal.deck, moves, BUDGET_POSITIONS, start
        question = inquiry, arguments
        if question not in self._reviews:
            job = spawn(coach_pool().run(player_id, inquiry, *arguments))
            job.add_done_callback(lambda _: self._forget_failure(question, job))
            self._reviews[question] = job
        # Shielded, because others may be waiting for the same answer.
        return await asyncio.shield(self._reviews[question])

    def _forget_failure(self, question: object, job: asyncio.Task[Review]) -> None:
        if job.cancelled() or job.exception():
            self._reviews.pop(question, None)


analyst = Part(Analyst)
