"""The clock of a paused game, and what the rest of the site makes of a pause."""

import pytest

from games import clock
from games.clock import DAY
from games.coaching.coach import advise
from games.coaching.disclosing import start_again
from games.coaching.reviews import replay_of, review_of
from games.engine.game import Status
from games.engine.moves import DRAW, PAUSE, RESUME, parse_move
from games.engine.rules import CLASSIC
from games.live.store import Agenda
from games.models import Result
from games.play.attempts import start_attempt, start_unranked
from games.play.finding import require_game
from games.play.live_game import LiveGame
from games.play.loading import load_game
from games.play.practice import LIFETIME_MS, start_practice
from games.play.progress import known_progress
from games.play.terms import game_key
from games.refusals import Reason, Refused
from tests.support.decks import DEAD_END, EASY, EASY_LINE, hinted_line, trap
from tests.support.in_process import IN_PROCESS, new_player, play, rows, settle, start_race

pytestmark = IN_PROCESS

TWO_PAUSES = [2, "Ks", 3, "pause", 600, "resume", 1, "draw", "pause", 60, "resume", 4, "undo"]
THEIR_LOG = "2000:Ks 5000:pause 5000:resume 6000:draw 6000:pause 6000:resume 10000:undo"


@pytest.fixture
async def owner():
    return await new_player()


@pytest.fixture
def played(owner, time):
    async def play_in_one_tab(steps, deck=EASY):
        """A number among the moves is a wait, in seconds."""
        live = await opened((await start_practice(owner.id, CLASSIC, deck)).id)
        for step in steps:
            if isinstance(step, int):
                time.advance(step)
            else:
                await live.move(live.version, parse_move(step))
        live.remember()
        return live

    return play_in_one_tab


async def opened(game_id):
    return LiveGame(await load_game(game_id))


async def on_another_worker(game_id):
    known_progress().clear()
    return await opened(game_id)


async def reason_for(game_id, move):
    with pytest.raises(Refused) as refusal:
        await play(game_id, [move])
    return refusal.value.reason


async def test_the_clock_stands_still_and_then_runs_on(played, time):
    live = await played([5, "pause", 600])
    await live.refresh()
    assert live.elapsed_ms() == (await on_another_worker(live.terms.id)).elapsed_ms() == 5000
    await live.move(1, RESUME)
    time.advance(2)
    await live.refresh()
    assert live.elapsed_ms() == (await on_another_worker(live.terms.id)).elapsed_ms() == 7000


async def test_every_reading_of_the_log_leaves_the_pauses_out(played, owner, time):
    game_id = (await played(TWO_PAUSES)).terms.id
    assert (await load_game(game_id)).log == THEIR_LOG
    known_progress().clear()
    assert (await load_game(game_id)).log == THEIR_LOG

    await play(game_id, EASY_LINE[1:])
    time.advance(30)
    assert (await opened(game_id)).elapsed_ms() == 10_000
    await settle()
    found = await require_game(game_id)
    assert (found.saved.time_ms, found.saved.undos, found.saved.was_paused) == (10_000, 1, True)
    assert (await opened(game_id)).elapsed_ms() == 10_000
    frames = [frame.game for frame in await replay_of(found, owner.id)]
    assert [game.version for game in frames] == list(range(found.saved.version + 1))
    assert [game.time_ms // 1000 for game in frames[:8]] == [0, 2, 5, 5, 6, 6, 6, 10]


async def test_a_second_tab_follows_the_pause_from_wherever_it_was(played, time):
    first = await played([])
    second = await opened(first.terms.id)
    time.advance(5)
    await first.move(0, PAUSE)
    for version, reason in ((0, Reason.STALE), (1, Reason.PAUSED)):
        with pytest.raises(Refused) as refusal:
            await second.move(version, DRAW)
        assert (refusal.value.reason, second.snapshot()["paused"]) == (reason, True)
    time.advance(600)
    await second.move(1, RESUME)
    time.advance(1)
    await first.move(2, DRAW)
    time.advance(1)
    await second.move(3, DRAW)
    assert (first.game.time_ms, second.game.time_ms) == (6000, 7000)


@pytest.mark.parametrize("steps", [[5, "pause"], [5, "pause", 600, "resume"]])
async def test_a_clock_that_is_set_far_back_never_takes_the_games_with_it(played, time, steps):
    game_id = (await played(steps)).terms.id
    time.step_back(3 * 3600)
    live = await on_another_worker(game_id)
    assert live.elapsed_ms() == 5000
    if live.game.is_paused:
        await live.move(live.version, RESUME)
    time.advance(10)
    await live.move(live.version, DRAW)
    assert live.game.time_ms == (await on_another_worker(game_id)).game.time_ms == 14_980


@pytest.mark.parametrize(
    ("steps", "time_ms"),
    [([5, "Ks", 1, "pause"], 6000), (["Ks", "pause", 600, "resume"], LIFETIME_MS - 600_000)],
)
async def test_the_deadline_closes_the_game_with_the_time_on_its_clock(
    played, time, steps, time_ms
):
    game_id = (await played(steps)).terms.id
    time.advance((LIFETIME_MS + DAY) / 1000)
    await settle()
    stored = await load_game(game_id)
    assert (stored.saved.status, stored.game.time_ms) == (Status.FINISHED, time_ms)


async def test_pausing_a_stuck_game_saves_nothing_and_its_finish_does(played, store):
    live = await played([2, "Kc"], DEAD_END)
    await settle()
    await play(live.terms.id, ["pause", "resume", "pause"])
    assert await store.count(Agenda.RESULTS) == 0
    await play(live.terms.id, ["finish"])
    await settle()
    assert await rows(Result.objects.values_list("status", "version")) == [("finished", 5)]


async def test_a_stuck_game_that_was_saved_while_paused_opens_from_its_row(played, store):
    game_id = (await played([2, "Kc", 1, "pause", 600], DEAD_END)).terms.id
    await settle()
    await store.delete(game_key(game_id))
    state = (await opened(game_id)).snapshot()
    assert (state["status"], state["time_ms"], "paused" in state) == ("finished", 3000, False)


@pytest.mark.parametrize("move", ["pause", "resume"])
async def test_a_ranked_daily_and_a_race_cannot_be_paused(owner, time, move):
    room = await start_race(time, owner, await new_player())
    for game_id in (await start_attempt(owner.id), room.people[0].game):
        assert await reason_for(game_id, move) is Reason.CANNOT_PAUSE


async def test_an_unranked_daily_can_be_paused(owner):
    await play(await start_attempt(owner.id), ["finish"])
    terms = await start_unranked(owner.id, clock.today())
    assert (await play(terms.id, ["pause"])).is_paused


async def test_a_saved_game_refuses_a_pause_as_it_does_any_move(played):
    game_id = (await played(["Ks", "finish"])).terms.id
    await settle()
    assert await reason_for(game_id, "pause") is Reason.GAME_OVER
    assert not (await load_game(game_id)).saved.was_paused


@pytest.mark.parametrize("version", [5, 6])
async def test_a_game_begun_again_has_no_pause_and_none_of_its_time(played, owner, version):
    found = await require_game((await played([*TWO_PAUSES, "finish"])).terms.id)
    again = await load_game((await start_again(found, owner.id, version)).id)
    assert (again.log, LiveGame(again).elapsed_ms()) == ("2000:Ks 6000:draw", 6000)


async def test_the_coach_counts_no_pause_and_a_review_names_the_version_of_the_move(played, owner):
    line = hinted_line(trap())
    plain = await played(line, trap())
    paused = await played([step for move in line for step in (move, "pause", "resume")], trap())
    undos, reviews = [], []
    for game_id in (plain.terms.id, paused.terms.id):
        undos.append((await advise(owner.id, await load_game(game_id)))["undos"])
        await play(game_id, ["finish"])
        reviews.append((await review_of(await require_game(game_id), owner.id))[0])
    assert undos[0] == undos[1] > 0
    assert reviews[1] == reviews[0]._replace(version=3 * reviews[0].version)


async def test_a_game_finished_while_paused_is_reviewed_from_before_the_pause(played, owner):
    game_id = (await played(["Ks", "pause", "finish"])).terms.id
    review, line = await review_of(await require_game(game_id), owner.id)
    assert (review.version, line[0].game.is_paused, line[-1].game.status) == (1, False, Status.WON)
