"""Dealing, restarting and coming back: no game and no best score goes missing."""

import re

import pytest

from games.engine.rules import CLASSIC
from games.play.attempts import start_attempt
from games.play.helped import mark_helped
from games.play.loading import load_game
from games.play.practice import start_practice
from games.runtime.sql import sql
from games.runtime.sql_outages import sql_outage
from leaderboards.statistics import best_score, figures_of
from tests.support.decks import EASY, EASY_LINE, hinted_line, trap, winning_line
from tests.support.in_process import IN_PROCESS, new_player, play, settle, signed_in, win

pytestmark = IN_PROCESS


@pytest.fixture
async def player():
    return await new_player()


@pytest.fixture
def browser(player):
    return signed_in(player)


async def dealt(browser, path="/deck", **form):
    answer = await browser.post(path, {"deck": " ".join(EASY)} | form)
    return answer.url.rsplit("/", 1)[1]


async def offered(browser, path="/"):
    return re.findall(r'resume" href="/games/(\w+)"', (await browser.get(path)).text)


async def test_every_unfinished_game_stays_on_the_start_screen(browser):
    games = [await dealt(browser) for _ in range(6)]
    for game in games[:4]:
        await play(game, ["Ks"])
    await play(games[1], ["finish"])
    assert await offered(browser) == [games[5], games[3], games[2], games[0]]


async def test_back_after_a_new_deal_finds_the_game_that_it_replaced(browser):
    untouched = await dealt(browser)
    played = await dealt(browser, "/play", difficulty="random", replaces=untouched)
    score = (await play(played, ["draw"])).score
    last = await dealt(browser, "/play", difficulty="random", replaces=played)
    assert f'data-score="{score}"' in (await browser.get(f"/games/{played}")).text
    assert await offered(browser) == [last]
    assert (await browser.get(f"/games/{untouched}")).status_code == 200
    await play(untouched, ["Ks"])
    assert await offered(browser) == [untouched]


async def test_a_restart_keeps_the_level_and_shows_the_best_so_far(player, browser):
    first = (await start_practice(player.id, CLASSIC, EASY, difficulty="hard")).id
    await play(first, EASY_LINE[:2])
    page = (await browser.get(f"/games/{await dealt(browser, f'/games/{first}/again')}")).text
    assert ('name="difficulty" value="hard"' in page, 'id="best">15<' in page) == (True, True)


@pytest.mark.parametrize(
    ("before", "after", "best", "words"),
    [
        (EASY_LINE[:3], [*EASY_LINE[3:]], 25, "25 counts towards your best"),
        (EASY_LINE[:3], ["undo", "finish"], 25, "<b>25</b>"),
        (["draw"], EASY_LINE, None, "no best score"),
    ],
)
async def test_what_was_scored_before_the_coach_is_still_a_best(
    player, browser, before, after, best, words
):
    terms = await start_practice(player.id, CLASSIC, EASY)
    await mark_helped(terms, await play(terms.id, before))
    await mark_helped(terms, await play(terms.id, after[:-1]))
    await play(terms.id, after[-1:])
    page = (await browser.get(f"/games/{terms.id}/result")).text
    assert (words in page, "Had help" in page) == (True, after[-1] != "finish")
    figures = (await sql(figures_of)(player.id))[0]
    assert await sql(best_score)(player.id, "classic") == figures.best_score == best
    assert figures.best_time_ms is None


async def test_a_score_saved_before_help_of_format_1_stays_a_best(player, store):
    terms = await start_practice(player.id, CLASSIC, trap())
    stuck = await play(terms.id, hinted_line(trap()))
    await settle()
    await store.hold(f"helped:{terms.id}", ["solver"], 60_000)
    await play(terms.id, ["restart", *winning_line(trap())])
    await settle()
    assert await sql(best_score)(player.id, "classic") == stuck.score


async def test_yesterdays_open_attempt_is_offered_until_it_closes(player, browser, time):
    time.set("2026-03-02T23:59")
    attempt = await start_attempt(player.id)
    time.set("2026-03-03T00:03")
    assert await offered(browser, "/daily") == await offered(browser) == [attempt]
    await win(attempt)
    await settle()
    assert await offered(browser, "/daily") == []
    assert "/daily/2026-03-02" in (await browser.get(f"/games/{attempt}/result")).text
    assert (await load_game(attempt)).terms.day.isoformat() == "2026-03-02"


async def test_a_table_gets_no_deck_while_sql_cannot_say_whether_it_is_withheld(browser):
    path = f"/games/{await dealt(browser)}"
    assert '"deck"' in (await browser.get(path)).text.split('id="setup"')[1]
    sql_outage().note("silent")
    page = await browser.get(path)
    sql_outage().note(None)
    assert '"deck"' not in page.text.split('id="setup"')[1]


async def test_a_best_of_nothing_is_not_shown_as_no_best(browser):
    first = await dealt(browser)
    assert 'id="best">–<' in (await browser.get(f"/games/{first}")).text
    await play(first, ["draw"])
    second = await dealt(browser, "/play", difficulty="random", replaces=first)
    assert 'id="best">0<' in (await browser.get(f"/games/{second}")).text


async def dealt_in_place(browser, path, **form):
    return (await browser.post(path, form, headers={"Accept": "application/json"})).json()


async def test_a_deal_asked_for_by_script_is_the_one_its_page_would_show(browser):
    first = await dealt(browser)
    await play(first, EASY_LINE[:2])
    answer = await dealt_in_place(browser, "/play", difficulty="random", replaces=first)
    setup = answer["setup"]
    assert setup["rules"]["deal"]["deck"] == list((await load_game(setup["id"])).terms.cards)
    assert (answer["best"], setup["dealsInPlace"]) == (15, True)
    assert await offered(browser) == [setup["id"]]


async def test_a_deal_asked_for_by_script_does_not_give_away_the_dailys_deck(player, browser):
    deck = (await load_game(await start_attempt(player.id))).terms.cards
    typed = await dealt(browser, deck=" ".join(deck))
    setup = (await dealt_in_place(browser, f"/games/{typed}/again"))["setup"]
    assert ("deal" in setup["rules"], "dealsInPlace" in setup) == (False, False)
