import asyncio

import pytest

from games.engine.rules import CLASSIC
from games.jobs.agendas import LEASE_MS
from games.jobs.retention import prune
from games.live.store import Agenda
from games.models import Player, Result
from games.play.attempts import start_attempt
from games.play.finishing import abandon
from games.play.loading import load_game
from games.play.practice import start_practice
from games.play.results import RESULTS_SAVED, save_result
from games.play.terms import game_key
from games.players.access_codes import recovery_code
from games.refusals import Refused
from games.runtime.sql import sql
from leaderboards.models import BoardRow
from tests.support.decks import EASY, EASY_LINE, hinted_line, trap, winning_line
from tests.support.in_process import IN_PROCESS, new_player, play, rows, settle, win, win_daily

pytestmark = IN_PROCESS

DAY_SECONDS = 24 * 60 * 60


async def practice(deck=EASY):
    return (await start_practice((await new_player()).id, CLASSIC, deck)).id


async def results(*fields):
    return await rows(Result.objects.values_list(*fields))


async def test_an_ended_game_leaves_the_live_store_and_still_opens_whole(store, time):
    game_id = await practice()
    time.advance(20)
    won = await play(game_id, EASY_LINE)
    await settle()
    assert await results("status", "score", "time_ms") == [("won", 815, 20_000)]
    assert await store.scheduled(Agenda.DEADLINES) == []
    assert (await load_game(game_id)).game == won


async def test_stuck_then_undo_then_win_is_one_row_that_improves():
    game_id = await practice(trap())
    await play(game_id, hinted_line(trap()))
    stuck = await load_game(game_id)
    await settle()
    assert await results("status") == [("stuck",)]
    await play(game_id, ["restart", *winning_line(trap())])
    await settle()
    await save_result(stuck)  # A slow worker, arriving late.
    assert await results("status", "undos") == [("won", 1)]


async def test_a_worker_that_dies_after_claiming_a_result_loses_nothing(store, time):
    await play(await practice(), EASY_LINE)
    assert await store.claim(Agenda.RESULTS, 1, LEASE_MS)
    await settle()
    assert await results("score") == []
    time.advance(LEASE_MS / 1000)
    await settle()
    assert await results("score") == [(815,)]


async def test_workers_that_save_at_once_write_one_row():
    game_id = await practice()
    await play(game_id, EASY_LINE)
    stored = await load_game(game_id)
    await asyncio.gather(*(save_result(stored) for _ in range(6)))
    assert await results("score") == [(815,)]


async def test_abandoned_games_close_after_a_week_and_untouched_ones_vanish(store, time):
    played, untouched = await practice(), await practice()
    await play(played, ["Ks"])
    time.advance(7 * DAY_SECONDS - 1)
    await settle()
    assert await store.count(Agenda.DEADLINES) == 2
    time.advance(1)
    await settle()
    assert await results("game_id", "status", "score") == [(played, "finished", 5)]
    assert await store.count(Agenda.DEADLINES) == 0
    with pytest.raises(Refused, match="does not have this game"):
        await load_game(untouched)


async def test_only_its_owner_can_abandon_a_game():
    game_id = await practice()
    await play(game_id, ["Ks"])
    owner = (await load_game(game_id)).terms.owner
    await abandon(owner + 1, game_id)
    assert not (await load_game(game_id)).is_final
    await abandon(owner, game_id)
    assert (await load_game(game_id)).is_final


async def test_retention_removes_only_what_nobody_can_come_back_for(time):
    _gone, ranked, recoverable = [await new_player() for _ in range(3)]
    await win_daily(ranked, time)
    await sql(recovery_code)(recoverable)
    await play((await start_practice(None, CLASSIC, EASY)).id, EASY_LINE)
    await settle()
    await sql(prune)()
    assert len(await results("kind")) == 2
    time.advance(402 * DAY_SECONDS)
    recent = await new_player()
    await sql(prune)()
    assert set(await rows(Player.objects.all())) == {ranked, recoverable, recent}
    assert await results("kind") == [("daily",)]


async def test_a_win_stands_even_if_the_live_store_goes_back_in_time(store):
    game_id = await practice()
    key = game_key(game_id)
    header = (await store.read({key: 0}))[1][key].header
    await play(game_id, EASY_LINE)
    await settle()
    await store.create(key, header, 2**42)
    await play(game_id, [*["draw"] * 20, "finish"])
    await settle()
    assert await results("status", "score") == [("won", 815)]


async def test_results_that_end_together_are_written_in_one_transaction(monkeypatch):
    batches = []
    monkeypatch.setattr(RESULTS_SAVED, "tell", batches.append)
    for _ in range(12):
        await play(await practice(), EASY_LINE)
    await settle()
    assert [len(batch) for batch in batches] == [12]


async def test_one_batch_of_dailies_gives_each_player_their_own_rows(time):
    players = [await new_player() for _ in range(3)]
    attempts = [await start_attempt(player.id) for player in players]
    for game_id in attempts:
        time.advance(20)
        await win(game_id)
    await settle()
    board = BoardRow.objects.filter(board__startswith="all").order_by("time_ms")
    expected = [(player.id, 20_000 * turn, 1) for turn, player in enumerate(players, 1)]
    assert await rows(board.values_list("player_id", "time_ms", "played")) == expected
