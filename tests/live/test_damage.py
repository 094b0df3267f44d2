"""A record that cannot be read, or a result that cannot be written, holds nothing else up."""

import io
import sqlite3
from contextlib import closing

import orjson
import pytest

from games.engine.rules import CLASSIC
from games.live.store import Agenda
from games.models import ArchivedRace, RaceEntry, Result
from games.play.attempts import start_attempt
from games.play.loading import load_game
from games.play.practice import start_practice
from games.play.progress import known_progress
from games.play.results import RESULTS_SAVED
from games.races.archive import enter_late_results, find_race
from games.refusals import Reason, Refused
from games.runtime.sql import sql
from pyramid_site.data.live_records import export_live, import_live
from tests.support.decks import EASY
from tests.support.in_process import IN_PROCESS, new_player, play, rows, settle, start_race, win

pytestmark = IN_PROCESS

NO_JSON = "UPDATE records SET header = '{\"format' WHERE key = ?"
DAMAGE = [
    NO_JSON,
    "UPDATE records SET header = '{\"format\": 2}' WHERE key = ?",
    "UPDATE records SET header = CAST(x'ff' AS TEXT) WHERE key = ?",
    "UPDATE records SET header = replace(header, 'classic', 'clossic') WHERE key = ?",
    "UPDATE entries SET text = 'dr@w' WHERE key = ?",
    "UPDATE entries SET text = 'recycle' WHERE key = ?",
]


@pytest.fixture
def spoil(settings):
    def spoil(key, statement=NO_JSON):
        with closing(sqlite3.connect(settings.SQLITE_STORE_PATH)) as database, database:
            assert database.execute(statement, [key]).rowcount
        known_progress().clear()

    return spoil


def named(caplog, event):
    return [each.record for each in caplog.records if each.getMessage() == event]


async def test_a_damaged_game_is_named_once_kept_a_month_and_lost_to_its_player(
    store, time, spoil, caplog
):
    player, keys = await new_player(), []
    for statement in DAMAGE:
        game_id = (await start_practice(player.id, CLASSIC, EASY)).id
        await play(game_id, ["draw", "finish"])
        keys.append(f"game:{game_id}")
        spoil(keys[-1], statement)
        await settle()
        with pytest.raises(Refused) as refusal:
            await load_game(game_id)
        assert refusal.value.reason is Reason.NOT_FOUND
    time.advance(29 * 86400)
    await settle()
    assert named(caplog, "damaged record set aside") == keys
    assert set(await store.scheduled(Agenda.DEADLINES)) == {f"damaged:{key}" for key in keys}
    time.advance(86400)
    await settle()
    assert [await store.count(agenda) for agenda in Agenda] == [0, 0]


async def test_a_newer_releases_game_is_not_taken_for_damaged(store, spoil):
    key = f"game:{(await start_practice(None, CLASSIC, EASY)).id}"
    spoil(key, "UPDATE records SET header = '{\"format\": 99}' WHERE key = ?")
    with pytest.raises(Refused, match="newer release"):
        await load_game(key[5:])
    assert await store.scheduled(Agenda.DEADLINES) == [key]


async def test_a_damaged_daily_is_dealt_again_on_its_old_clock(time, spoil):
    player = await new_player()
    spoil(f"game:{await start_attempt(player.id)}")
    time.advance(90)
    assert (await win(await start_attempt(player.id))).time_ms == 90_000


async def test_a_race_goes_on_without_a_damaged_game_and_a_damaged_room_is_gone(time, spoil):
    players = await new_player(), await new_player()
    room, other = await start_race(time, *players), await start_race(time, *players)
    await play(room.people[0].game, ["draw"])
    spoil(f"game:{room.people[0].game}", DAMAGE[-1])
    spoil(f"race:{other.code}")
    await win(room.people[1].game)
    await settle()
    assert [each.code for each in await rows(ArchivedRace.objects.all())] == [room.code]
    with pytest.raises(Refused, match="has lost this race"):
        await find_race(other.code)


async def test_a_backup_names_what_is_damaged_and_keeps_the_rest(store, time, spoil, caplog):
    room = await start_race(time, await new_player(), await new_player())
    damaged, sound = (f"game:{entrant.game}" for entrant in room.people)
    spoil(damaged)
    spoil(f"race:{room.code}")
    for expected in ([damaged, f"race:{room.code}"], []):
        assert await export_live(file := io.BytesIO()) == expected
        assert [orjson.loads(line)[0] for line in file.getvalue().splitlines()] == [sound]
    await import_live(io.BytesIO(b'["race:BCDFGH", "copied unread by format 1", []]\n'))
    assert named(caplog, "damaged record set aside")[-1] == "race:BCDFGH"


async def test_a_result_that_cannot_be_written_joins_its_archived_race_later(
    store, time, monkeypatch, caplog
):
    room = await start_race(time, await new_player(), await new_player())
    unlucky, other = (entrant.game for entrant in room.people)
    tell = RESULTS_SAVED.tell
    with monkeypatch.context() as patch:
        patch.setattr(
            RESULTS_SAVED,
            "tell",
            lambda saved: tell(saved) and [1 / (row.game_id != unlucky) for row in saved],
        )
        for game_id in (unlucky, other):
            await win(game_id)
            time.advance(1)
        await settle()
        assert await rows(RaceEntry.objects.values_list("result__game_id", "rank")) == [(other, 2)]
        assert set(named(caplog, "job failed")) == {f"game:{unlucky}"}
        caplog.clear()
        time.advance(30)
        await settle()
        assert named(caplog, "job failed") == []
        time.advance(3600)
        await settle()
        assert await store.scheduled(Agenda.DEADLINES) == [f"game:{unlucky}"]
    time.advance(60)
    await settle()
    (result,) = await rows(Result.objects.filter(game_id=unlucky).select_related("race_entry"))
    assert (result.race_entry.race_id, result.race_entry.rank) == (room.code, 1)
    await sql(enter_late_results)([result])  # As when a stuck result is bettered.
    assert len(await rows(RaceEntry.objects.all())) == 2
