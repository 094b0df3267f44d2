"""Every result and review ends in one main button, and it leads somewhere to play."""

import html
import re

import pytest

from games import clock
from games.deals.climb import stage_numbered
from games.engine.rules import RELAXED
from games.play.loading import load_game
from games.play.practice import start_practice, start_stage
from tests.support.decks import EASY
from tests.support.in_process import (
    IN_PROCESS,
    new_player,
    play,
    settle,
    signed_in,
    start_race,
    win,
    win_daily,
)
from tests.support.stages import best_line

pytestmark = IN_PROCESS


@pytest.fixture
async def amira():
    return await new_player("Amira")


async def main_button(player, path):
    page = (await signed_in(player).get(path)).text
    (label,) = re.findall(r'class="button primary[^>]*>(.*?)</', page)
    return html.unescape(label)


async def game_begun_from(player, path):
    browser = signed_in(player)
    page = (await browser.get(path)).text
    page = page.partition("</main>")[0]
    action, form = re.findall(r'<form[^>]* action="(.*?)">(.*?)</form>', page, re.DOTALL)[-1]
    answer = await browser.post(action, dict(re.findall(r'name="(\w+)" value="(.*?)"', form)))
    return (await load_game(answer.url.rsplit("/", 1)[1])).terms


@pytest.mark.parametrize("screen", ["result", "review"])
async def test_the_daily_leads_to_the_players_next_stage(amira, time, screen):
    await play((await start_stage(amira.id, stage_numbered(1))).id, best_line(1))
    path = f"/games/{await win_daily(amira, time)}/{screen}"
    await settle()
    assert await main_button(amira, path) == "Climb to stage 2"
    assert (await game_begun_from(amira, path)).stage == 2


async def test_an_earlier_day_leads_to_todays_daily_and_then_to_the_calendar(amira, time):
    path = f"/games/{await win_daily(amira, time)}/result"
    time.advance(24 * 60 * 60)
    assert await main_button(amira, path) == "Play today's daily"
    begun = await game_begun_from(amira, path)
    assert (begun.kind, begun.day) == ("daily", clock.today())
    assert (await game_begun_from(amira, path)).id == begun.id
    await play(begun.id, ["finish"])
    assert await main_button(amira, f"/games/{begun.id}/review") == "Climb to stage 1"
    await settle()
    assert await main_button(amira, path) == "Choose another day"


async def test_a_stages_review_leads_on_only_after_ones_own_stars(amira):
    for moves, label in ((["finish"], "Try stage 2 afresh"), (best_line(2), "Climb to stage 3")):
        game = await start_stage(amira.id, stage_numbered(2))
        await play(game.id, moves)
        await settle()
        path = f"/games/{game.id}/review"
        assert await main_button(amira, path) == label
    stranger = await new_player("Kofi")
    assert (await game_begun_from(stranger, path)).stage == 2


@pytest.mark.parametrize("difficulty", ["", "hard"])
async def test_a_practice_review_leads_to_a_new_deal_of_the_same_sort(amira, difficulty):
    game = await start_practice(amira.id, RELAXED, EASY, difficulty=difficulty)
    await play(game.id, ["finish"])
    path = f"/games/{game.id}/review"
    assert await main_button(amira, path) == "Play a new deal"
    new = await game_begun_from(amira, path)
    assert (new.rules, new.difficulty) == ("relaxed", difficulty or "easy")


async def test_a_racers_review_leads_back_to_the_race(amira, time):
    room = await start_race(time, amira, await new_player("Kofi"))
    for entrant in room.entrants:
        await win(entrant.game)
    time.advance(3)
    await settle()
    assert await main_button(amira, f"/games/{room.entrants[0].game}/review") == "Back to the race"
