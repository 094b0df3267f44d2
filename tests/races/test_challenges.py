"""A challenge's page says what decides, and its ghost does what the page says."""

import pytest
from django.test import AsyncClient
from django.utils.html import strip_tags

from games.coaching.disclosing import start_again
from games.engine.rules import CLASSIC, OPEN_STOCK
from games.models import Result
from games.play.attempts import start_attempt, start_unranked
from games.play.finding import require_game
from games.play.loading import load_game
from games.play.practice import start_practice
from games.races.archive import find_race
from games.races.challenges import challenge_from, find_challenge
from games.races.rematch import rematch
from games.runtime.sql import sql
from games.web.race_json import describe_race
from tests.support.decks import EASY, EASY_LINE
from tests.support.in_process import (
    IN_PROCESS,
    accept,
    new_player,
    play,
    settle,
    signed_in,
    win,
    win_daily,
)

pytestmark = IN_PROCESS


@pytest.fixture
async def sender():
    return await new_player("Amira")


@pytest.fixture
def played(sender, time):
    async def play_slowly(moves, game_id=None):
        game_id = game_id or (await start_practice(sender.id, CLASSIC, EASY)).id
        for move in moves:
            if isinstance(move, int):
                time.advance(move)
            else:
                time.advance(2)
                await play(game_id, [move])
        return game_id

    return play_slowly


async def sent(game_id):
    return await challenge_from(await load_game(game_id))


async def text_of(code, browser=None):
    page = await (browser or AsyncClient()).get(f"/challenge/{code}")
    return " ".join(strip_tags(page.text).split())


async def raced(code, player, moves, time, seconds=1):
    room = await accept(code, player)
    time.ms = room.starts_at + 1000 * seconds
    await play(room.entrants[1].game, moves)
    time.advance(3)
    await settle()
    return room.code


async def entrants_of(code):
    race = await describe_race((await find_race(code))[0], None, 0)
    return [(e["kind"], e["rank"], e["score"], e["time_ms"], e["wins"]) for e in race["entrants"]]


async def test_a_clear_is_beaten_by_time_alone_and_the_page_says_so(played):
    code = await sent(await played(EASY_LINE))
    assert "in less than 0:32.0. Only time decides" in await text_of(code)
    assert "faster than 0:32.0?" in (await AsyncClient().get(f"/challenge/{code}")).text


@pytest.mark.parametrize("stored_as", [{}, {"format": 1, "score": 5, "time_ms": 12_000}])
async def test_the_score_to_beat_is_the_one_that_the_ghost_reaches(played, time, stored_as):
    game_id = await played([*EASY_LINE[:3], "undo", "undo", "finish"])
    code = await sent(game_id)
    await sql(Result.objects.filter(game_id=game_id).update)(**{"hidden": False} | stored_as)
    assert "score more than 25, or reach 25 in less than 0:06.0" in await text_of(code)
    race = await raced(code, await new_player(), [*EASY_LINE[:2], "finish"], time)
    assert await entrants_of(race) == [("ghost", 1, 25, 6000, 1), ("person", 2, 15, 1000, 0)]
    assert "Fell short" in await text_of(code)


async def test_a_ghost_cuts_a_break_short(played, time):
    code = await sent(await played([3600, *EASY_LINE[:8], 27, *EASY_LINE[8:]]))
    text = await text_of(code)
    assert "in less than 1:27.0" in text
    assert "The game itself counted as 815 in 1:00:59" in text
    race = await raced(code, await new_player(), ["finish"], time)
    assert (await entrants_of(race))[0] == ("ghost", 1, 815, 87_000, 1)


async def test_an_open_stock_ghost_is_raced_and_rematched_under_its_own_rules(sender, played, time):
    game_id = (await start_practice(sender.id, OPEN_STOCK, EASY)).id
    friend = await new_player()
    race = await raced(await sent(await played(EASY_LINE, game_id)), friend, ["finish"], time)
    assert (await entrants_of(race))[0] == ("ghost", 1, 1230, 32_000, 1)
    room = (await find_race(await rematch(race, friend.id)))[0].room
    assert (room.rules, room.difficulty) == ("open-stock", "easy")


async def test_a_ghost_never_pauses(played, time):
    moves = ["pause", 600, "resume", "Ks", 20, "pause", 600, "resume", 20, *EASY_LINE[1:]]
    code = await sent(await played(moves))
    assert (await sql(find_challenge)(code)).result.was_paused
    assert "pause" not in (await accept(code, await new_player())).entrants[0].ghost_log
    race = await raced(code, await new_player(), ["finish"], time)
    assert (await entrants_of(race))[0] == ("ghost", 1, 815, 4000 + 30_000 + 14 * 2000, 1)


async def test_a_game_begun_from_a_review_keeps_the_time_of_its_opening(played, sender):
    found = await require_game(await played([*EASY_LINE[:15], 30, "finish"]))
    retry = await played(EASY_LINE[15:], (await start_again(found, sender.id, 15)).id)
    text = await text_of(await sent(retry))
    assert ("Cleared in 0:32.0" in text, "had help" in text) == (True, True)


async def test_an_opening_stored_without_times_is_played_at_a_usual_pace(played):
    game_id = await played(EASY_LINE)
    code, log = await sent(game_id), " ".join(f"0:{move}" for move in EASY_LINE[:15])
    await sql(Result.objects.filter(game_id=game_id).update)(log=f"{log} 900:Kc", time_ms=900)
    assert "Cleared in 0:23.4" in await text_of(code)


async def test_losing_to_your_own_ghost_is_no_win(played, sender, time):
    race = await raced(await sent(await played(EASY_LINE)), sender, ["finish"], time)
    assert [(kind, wins) for kind, *_, wins in await entrants_of(race)] == [
        ("ghost", 1),
        ("person", 0),
    ]


async def test_a_hidden_result_leaves_the_standings_and_the_replies(played, time):
    game_id = await played(EASY_LINE)
    code = await sent(game_id)
    race = await raced(code, await new_player("Kofi"), EASY_LINE, time)
    for is_archived in (False, True):
        await sql(Result.objects.update)(hidden=False)
        assert "Kofi" in await text_of(code)
        await sql(Result.objects.filter(race=race).update)(hidden=True)
        assert await entrants_of(race) == [("ghost", 1, 815, 32_000, 0)], is_archived
        assert "Kofi" not in await text_of(code)
        await sql(Result.objects.filter(game_id=game_id).update)(hidden=True)
        assert await entrants_of(race) == []
        time.advance(3601)
        await settle()


async def test_an_unranked_replay_of_the_daily_is_labelled(sender, time):
    attempt = await win_daily(sender, time)
    replay = (await start_unranked(sender.id, (await load_game(attempt)).terms.day)).id
    await win(replay)
    assert "unranked" not in await text_of(await sent(attempt))
    text = await text_of(await sent(replay))
    assert ("Daily #61, unranked" in text, "may have known the deal" in text) == (True, True)
    assert "Daily, unranked" in (await signed_in(sender).get("/me")).text


async def test_a_dailys_challenge_can_be_answered_in_the_hour_after_midnight(sender, time):
    code, begun = await sent(await win_daily(sender, time)), await new_player("Begun")
    attempt = await start_attempt(begun.id)
    time.set("2026-03-03T00:03")
    assert (await signed_in(begun).post(f"/challenge/{code}")).url == f"/games/{attempt}"

    newcomer = AsyncClient()
    assert "you play its deal unranked" in await text_of(code, newcomer)
    game = (await newcomer.post(f"/challenge/{code}", {"own_name": "Noor"})).url.rsplit("/", 1)[1]
    assert (await load_game(game)).terms.deck == (await load_game(attempt)).terms.deck
    await play(game, ["finish"])
    assert "Amira</bdi>'s challenge" in (await newcomer.get(f"/games/{game}/result")).text
    text = await text_of(code, newcomer)
    assert (" unranked 0" in text, "Fell short" in text) == (True, True)
    assert "Noor" in text
    await win((await newcomer.post(f"/games/{game}/again")).url.rsplit("/", 1)[1])
    await settle()
    assert "Beat it" in await text_of(code, newcomer)
    time.set("2026-03-03T01:00")
    assert "Race the ghost" in await text_of(code, newcomer)


async def test_a_refused_name_keeps_the_challenge_page_and_what_was_typed(played):
    code = await sent(await played(EASY_LINE))
    page = await AsyncClient().post(f"/challenge/{code}", {"own_name": "x" * 30})
    assert (page.status_code, f'value="{"x" * 30}"' in page.text) == (400, True)
    assert (
        "own_name" not in (await signed_in(await new_player("Noor")).get(f"/challenge/{code}")).text
    )
    assert "own_name" in (await signed_in(await new_player()).get(f"/challenge/{code}")).text
