"""The wait to see a stock card is given back, within its limits, and alike in every replay."""

import pytest

from games.engine.moves import DRAW, UNDO, parse_move
from games.engine.rules import CLASSIC
from games.play.attempts import start_attempt
from games.play.live_game import LiveGame
from games.play.loading import load_game
from games.play.practice import start_practice
from games.play.progress import known_progress
from games.races.archive import find_race
from tests.support.decks import EASY, winning_line
from tests.support.in_process import IN_PROCESS, new_player, settle, start_race

pytestmark = IN_PROCESS


async def win_slowly(time, game_id, seconds, waited_ms):
    """Every move takes that long, and each first turning is said to have been waited for."""
    live, is_turning, turnings = LiveGame(await load_game(game_id)), False, 0
    line = winning_line(live.terms.cards)
    for move in line:
        time.advance(seconds)
        turnings += is_turning
        is_turning = await live.move(live.version, parse_move(move), waited_ms * is_turning)
    return live.game, round(1000 * seconds) * len(line), turnings


@pytest.mark.parametrize(
    ("seconds", "waited_ms", "each_ms"), [(1, 300, 300), (1, 5000, 400), (0.25, 300, 250)]
)
async def test_it_is_the_wait_up_to_the_cap_and_the_time_since_the_move_before(
    time, seconds, waited_ms, each_ms
):
    game_id = await start_attempt((await new_player()).id)
    game, whole_ms, turnings = await win_slowly(time, game_id, seconds, waited_ms)
    assert 10 < turnings <= 24
    expected = whole_ms - each_ms * turnings, each_ms * turnings
    assert game.time_ms == expected[0]
    known_progress().clear()
    replayed = await load_game(game_id)
    await settle()
    saved = await load_game(game_id)
    assert (replayed.saved, saved.saved.time_ms, saved.log) == (None, expected[0], replayed.log)
    assert [(each.result.time_ms, each.credit_ms) for each in (replayed, saved)] == [expected] * 2


async def test_only_a_first_turning_in_a_daily_or_a_race_earns_it():
    player = await new_player()
    daily = LiveGame(await load_game(await start_attempt(player.id)))
    earned = [await daily.move(daily.version, move) for move in (DRAW, UNDO, DRAW, DRAW)]
    assert earned == [True, False, False, True]
    practice = LiveGame(await load_game((await start_practice(player.id, CLASSIC, EASY)).id))
    assert not await practice.move(0, DRAW)


async def test_a_race_is_ranked_by_the_credited_time_and_shows_the_credit(time):
    room = await start_race(time, await new_player(), await new_player(), seconds=4)
    near, far = (each.game for each in room.people)
    await win_slowly(time, near, 0, 0)
    _, whole_ms, turnings = await win_slowly(time, far, 0.5, 300)
    for seconds in (0, 2, 3601):
        time.advance(seconds)
        await settle()
        slow = (await find_race(room.code))[0].standings[1]
        assert (slow.time_ms, slow.credit_ms) == (whole_ms - 300 * turnings, 300 * turnings)
