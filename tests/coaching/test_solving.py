import asyncio
from datetime import date
from itertools import islice

import pytest

from games.coaching import analysis
from games.coaching.coach import advise
from games.engine.rules import CLASSIC
from games.play.attempts import start_unranked
from games.play.helped import help_given
from games.play.loading import load_game
from games.play.practice import start_practice
from games.refusals import Reason, Refused
from games.runtime.solvers import DAILIES, SolverPool, coach_pool, past_dailies_pool
from games.runtime.tasks import spawn
from games.solver.dealer import prove_daily
from tests.support.decks import EASY, game_of, trap
from tests.support.in_process import IN_PROCESS, new_player, post_json, signed_in

pytestmark = IN_PROCESS


def reasons(answers):
    return [answer.reason if isinstance(answer, Refused) else None for answer in answers]


async def test_past_dailies_are_capped_for_each_player_and_take_no_other_pools_places(monkeypatch):
    begun, run = [], SolverPool._run

    async def never_make_a_daily(pool, job, *arguments):
        if job is prove_daily:
            begun.append(job)
            await asyncio.Event().wait()
        return await run(pool, job, *arguments)

    monkeypatch.setattr(SolverPool, "_run", never_make_a_daily)
    hog, other = await new_player(), await new_player()
    asked = [spawn(start_unranked(hog.id, date(2026, 2, day))) for day in range(1, 21)]
    for answer in islice(asyncio.as_completed(asked, timeout=60), 20 - DAILIES.each):
        with pytest.raises(Refused, match="what you asked before"):
            await answer
    with past_dailies_pool().places.hold(other.id), past_dailies_pool().places.hold("site"):
        terms = await start_practice(other.id, CLASSIC, EASY)
    assert (await advise(other.id, await load_game(terms.id)))["winnable"]
    assert len(begun) == 1


async def test_embeds_ask_the_solver_in_the_name_of_their_network(monkeypatch):
    askers = []

    async def deal(pool, asker, *_):
        askers.append(asker)
        return [EASY]

    monkeypatch.setattr(SolverPool, "run", deal)
    client = signed_in(player := await new_player())
    paths = "/api/embed/games", "/api/games", "/api/races"
    for path, level in zip(paths, ("easy", "medium", "hard"), strict=True):
        await post_json(client, path, difficulty=level)
    assert askers == ["127.0.0.1", player.id, player.id]


async def test_a_player_asks_one_thing_at_a_time_and_an_answer_is_kept():
    deal, analyst = game_of(EASY).deal, analysis.analyst()
    questions = (analyst.review(1, deal, "0:draw " * draws) for draws in (1, 2))
    answers = await asyncio.gather(*questions, return_exceptions=True)
    assert reasons(answers) == [None, Reason.BUSY]
    coach_pool().places.in_all = 0
    assert await analyst.review(2, deal, "500:draw ") == answers[0]


async def test_a_spent_budget_is_said_and_does_not_count_as_help(monkeypatch):
    monkeypatch.setattr(analysis, "BUDGET_POSITIONS", 2)
    player = await new_player()
    terms = await start_practice(player.id, CLASSIC, trap())
    assert (await advise(player.id, await load_game(terms.id)))["winnable"] is None
    assert await help_given(terms) is None
