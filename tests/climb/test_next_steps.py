"""Every result and review ends in one main button, and it leads somewhere to play."""

import re

import pytest
from django.utils.html import strip_tags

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
    return strip_tags(label)


async def game_begun_from(player, path):
    browser = signed_in(player)
    page = (await browser.get(path)).text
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
