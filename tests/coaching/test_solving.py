import asyncio
import os

import pytest

from games.coaching import analysis
from games.coaching.coach import advise
from games.engine.rules import CLASSIC
from games.play.helped import help_given
from games.play.loading import load_game
from games.play.practice import start_practice
from games.refusals import Reason, Refused
from games.runtime.solvers import SolverPool, solvers
from tests.support.decks import EASY, game_of, trap
from tests.support.in_process import IN_PROCESS, new_player

pytestmark = IN_PROCESS


def reasons(answers):
    return [answer.reason if isinstance(answer, Refused) else None for answer in answers]


async def test_a_full_pool_refuses_at_once():
    pool = SolverPool("test", capacity=2)
    answers = await asyncio.gather(*(pool.run(abs, -1) for _ in range(3)), return_exceptions=True)
    assert reasons(answers) == [None, None, Reason.BUSY]


async def test_solvers_yield_to_moves_but_are_not_starved_by_them():
    for pool in (solvers().dealer, solvers().coach):
        assert 0 < await pool.run(os.nice, 0) - os.nice(0) <= 5


async def test_a_dead_solver_process_is_replaced():
    pool = SolverPool("test", capacity=2)
    with pytest.raises(Refused, match="Ask again"):
        await pool.run(os._exit, 1)
    assert await pool.run(os.getpid) != os.getpid()


async def test_a_player_asks_one_thing_at_a_time_and_an_answer_is_kept():
    deal, analyst = game_of(EASY).deal, analysis.analyst()
    questions = (analyst.review(1, deal, "0:draw " * draws) for draws in (1, 2))
    answers = await asyncio.gather(*questions, return_exceptions=True)
    assert reasons(answers) == [None, Reason.BUSY]
    solvers().coach.capacity = 0
    assert await analyst.review(2, deal, "500:draw ") == answers[0]


async def test_a_spent_budget_is_said_and_does_not_count_as_help(monkeypatch):
    monkeypatch.setattr(analysis, "BUDGET_POSITIONS", 2)
    player = await new_player()
    terms = await start_practice(player.id, CLASSIC, trap())
    assert (await advise(player.id, await load_game(terms.id)))["winnable"] is None
    assert await help_given(terms) is None
