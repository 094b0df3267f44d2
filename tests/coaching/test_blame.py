"""A review's verdict on luck: in the API, while a daily is open, and on the player's own page."""

import pytest

from frontend.outcome_chart import recent_outcomes
from games import clock
from games.coaching.coach import advise
from games.engine.deals import pyramid_ranks
from games.engine.rules import CLASSIC
from games.models import Blame, Daily, Result
from games.play.attempts import start_attempt
from games.play.loading import load_game
from games.play.practice import start_practice
from games.players.merging import merge
from games.runtime.solvers import SolverPool
from games.runtime.sql import sql
from games.solver import review
from tests.support.decks import DEAD_END, EASY, EASY_LINE
from tests.support.in_process import IN_PROCESS, new_player, play, post_json, settle, signed_in
from tests.support.losses import example

pytestmark = IN_PROCESS


@pytest.fixture(autouse=True)
def _solve_in_this_process(monkeypatch):
    async def run(_pool, job, *arguments):
        return job(*arguments)

    monkeypatch.setattr(SolverPool, "_run", run)


async def practise(player, deck, moves):
    terms = await start_practice(player.id, CLASSIC, deck)
    await play(terms.id, moves)
    return terms.id


async def play_example(player, name):
    deal, moves = example(name)
    return await practise(player, deal.deck, moves)


async def review_by(player, game_id):
    return (await post_json(signed_in(player), f"/api/games/{game_id}/review")).json()


async def blame_of(game_id):
    return (await sql(Result.objects.get)(game_id=game_id)).blame


async def test_a_review_gives_its_verdict_and_stores_it_whoever_asks():
    player, friend = await new_player(), await new_player()
    for game_id, foreseeable, has_cards, has_odds, blame in (
        (await play_example(player, "stranded"), True, True, False, Blame.FORESEEABLE),
        (await play_example(player, "luck"), False, False, True, Blame.LUCK),
        (await play_example(player, "poor bet, bonus"), True, True, True, Blame.FORESEEABLE),
        (await practise(player, EASY, ["Ks", "finish"]), None, False, False, Blame.NO_MOVE),
    ):
        answer = await review_by(friend, game_id)
        assert (answer["foreseeable"], answer["cards"] != []) == (foreseeable, has_cards)
        assert set(answer["odds"] or ()) == ({"orders", "played", "best"} if has_odds else set())
        await settle()
        assert await blame_of(game_id) == blame


async def test_the_verdict_outlasts_the_result_that_was_saved_when_the_game_stuck():
    player, (deal, moves) = await new_player(), example("stranded")
    game_id = await practise(player, deal.deck, moves[:-1])
    await settle()
    assert await blame_of(game_id) is None
    await play(game_id, ["finish"])
    await review_by(player, game_id)
    await settle()
    assert await blame_of(game_id) == Blame.FORESEEABLE


async def test_the_coach_does_not_pay_for_the_odds(monkeypatch):
    monkeypatch.delattr(review, "judge")
    player, (deal, moves) = await new_player(), example("luck")
    game_id = await practise(player, deal.deck, moves[:-1])
    assert (await advise(player.id, await load_game(game_id)))["undos"] > 0


@pytest.mark.parametrize("name", ["known order", "poor bet", "luck", "known order, bonus"])
async def test_an_open_dailys_review_gives_the_reason_but_no_better_move(time, name):
    player, (deal, moves) = await new_player(), example(name)
    cards = {"deck": " ".join(deal.deck), "pyramid_ranks": pyramid_ranks(deal.deck)}
    await sql(Daily.objects.create)(day=clock.today(), win_rate=0, best_score=815, **cards)
    game_id = await start_attempt(player.id)
    await play(game_id, moves)
    while_open = await review_by(player, game_id)
    time.advance(2 * 24 * 3600)
    afterwards = await review_by(player, game_id)

    for field in ("foreseeable", "cards", "odds", "move"):
        assert while_open[field] == afterwards[field]
    lead, reasons = while_open["explanation"].split(". ", 1)
    assert (lead.startswith("This move lost"), while_open["line"]) == (True, [])
    assert afterwards["explanation"].endswith(reasons)
    assert while_open["advice"] == "The winning line is shown once this daily closes."
    assert bool(afterwards["advice"]) == afterwards["foreseeable"]


async def test_the_chart_covers_final_games_played_alone_and_follows_a_merge(time):
    player, absorbed = await new_player(), await new_player()
    games = []
    for owner, deck, moves in (
        (absorbed, example("stranded")[0].deck, example("stranded")[1]),
        (player, EASY, EASY_LINE),
        (player, DEAD_END, ["Kc", "finish"]),
        (player, EASY, ["Ks", "finish"]),
        *[(player, EASY, EASY_LINE)] * 2,
        (player, DEAD_END, ["Kc"]),
    ):
        time.advance(1)
        games.append(await practise(owner, deck, moves))
    lost, won, unwinnable, given_up, helped, stage, _stuck = games
    await settle()
    await sql(Result.objects.filter(game_id=helped).update)(helped=True)
    await sql(Result.objects.filter(game_id=stage).update)(stage=12)
    await review_by(absorbed, lost)
    await review_by(player, unwinnable)
    await sql(merge)(player.id, absorbed.id)

    chart = await sql(recent_outcomes)(player.id)
    assert [*chart.games.items()] == [
        (given_up, "unreviewed"),
        (unwinnable, "no-move"),
        (won, "won"),
        (lost, "foreseeable"),
    ]
    page = (await signed_in(player).get("/me")).text
    for words in (">25%<", "your last 4 finished games", ">Stage 12<"):
        assert words in page
    assert await blame_of(given_up) is None
