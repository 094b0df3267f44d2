"""The machine's clock is set back while people play."""

import pytest

from games.engine.moves import parse_log, parse_move
from games.live.sqlite_store import SqliteStore
from games.live.steady_clock import SteadyClock
from games.models import Result
from games.play.attempts import start_attempt
from games.play.live_game import LiveGame
from games.play.loading import load_game
from games.play.progress import known_progress
from games.races.archive import find_race
from games.races.ranking import Phase
from tests.support.decks import winning_line
from tests.support.in_process import IN_PROCESS, new_player, play, rows, settle, start_race, win

pytestmark = IN_PROCESS

HOURS = 3 * 3600


async def test_a_daily_keeps_its_true_time_through_a_reload(time):
    game_id = await start_attempt((await new_player()).id)
    time.step_back(60)
    time.advance(40)
    await win(game_id)
    await settle()
    assert await rows(Result.objects.values_list("time_ms", "ranked")) == [(39_920, True)]


async def test_after_a_long_step_an_open_game_runs_on_and_a_log_never_goes_back(time):
    game_id = await start_attempt((await new_player()).id)
    untouched = await start_attempt((await new_player()).id)
    live = LiveGame(await load_game(game_id))
    line = winning_line(live.terms.cards)
    time.step_back(HOURS)
    time.advance(10)
    await live.move(0, parse_move(line[0]))
    await play(game_id, line[1:2])
    assert [each.time_ms for each in parse_log((await load_game(game_id)).log)] == [9980, 9980]
    known_progress().clear()
    assert (await load_game(untouched)).game is not None


@pytest.mark.parametrize("seconds", [60, HOURS])
async def test_a_running_race_does_not_return_to_its_countdown(time, seconds):
    room = await start_race(time, await new_player(), await new_player())
    assert (await find_race(room.code))[0].phase is Phase.RUNNING
    time.step_back(seconds)
    assert (await find_race(room.code))[0].phase is Phase.RUNNING


async def test_the_store_runs_on_after_a_restart(store, time, settings):
    await store.create("a", "header", 0)
    before = await store.now()
    time.step_back(60)
    restarted = SqliteStore(settings.SQLITE_STORE_PATH)
    time.advance(1)
    assert await restarted.now() == before + 998
    await restarted.close()


def test_a_lead_is_worked_off_and_a_long_step_is_taken_as_a_correction(time):
    steady = SteadyClock()
    steady.hear(time.ms)
    time.step_back(60)
    time.advance(8 * 3600)
    assert steady.hear(time.ms) == time.ms + 2400
    time.advance(3600)
    assert steady.hear(time.ms) == time.ms
    time.step_back(HOURS)
    assert steady.hear(time.ms) == time.ms
