"""Races end, are archived and are cleared away by the clock, with nobody connected."""

from dataclasses import replace

import pytest

from games import limits
from games.engine.rules import CLASSIC
from games.live.store import Agenda
from games.models import Result
from games.play.loading import load_game
from games.play.practice import start_practice
from games.players.personal_data import delete_player
from games.races import challenges, finishing, lobby
from games.races.archive import find_race
from games.races.ranking import Phase
from games.races.rematch import rematch
from games.races.room_codes import room_key
from games.races.room_store import change_room
from games.refusals import Refused
from games.runtime.sql import sql
from games.web.race_json import describe_race
from tests.support.decks import EASY, EASY_LINE, winning_line
from tests.support.in_process import (
    IN_PROCESS,
    accept,
    new_player,
    play,
    rows,
    settle,
    start_race,
    win,
)

pytestmark = IN_PROCESS


async def summary_of(code):
    await settle()
    return (await find_race(code))[0]


async def shown(code):
    return await describe_race(await summary_of(code), None, 0)


@pytest.fixture
async def room(pair, time):
    """A race that started a second ago."""
    return await start_race(time, *pair)


async def test_a_race_ends_at_its_limit_with_one_result_for_each_racer(room, time):
    score = (await play(room.entrants[1].game, winning_line(room.deck)[:20])).score
    time.advance(598)
    assert (await summary_of(room.code)).phase is Phase.RUNNING
    time.advance(1)
    with pytest.raises(Refused):
        await play(room.entrants[0].game, ["draw"])
    summary = await summary_of(room.code)
    assert summary.phase is Phase.OVER
    assert [(each.seat, each.score) for each in summary.standings] == [(2, score), (1, 0)]
    assert len(await rows(Result.objects.filter(race=room.code, status="finished"))) == 2


async def test_an_absent_racer_gets_one_more_minute(room, time):
    await win(room.entrants[0].game)
    time.advance(20)
    assert (await summary_of(room.code)).room.last_call_at == time.ms + 60_000
    time.advance(57)
    assert (await summary_of(room.code)).phase is Phase.RUNNING
    time.advance(3)
    assert (await summary_of(room.code)).phase is Phase.OVER


async def test_playing_on_calls_off_the_last_minute(room, time):
    await win(room.entrants[0].game)
    time.advance(20)
    await settle()
    time.advance(55)
    await play(room.entrants[1].game, ["draw"])
    time.advance(10)
    summary = await summary_of(room.code)
    assert (summary.phase, summary.room.last_call_at) == (Phase.RUNNING, None)


async def test_results_and_the_rematch_outlive_the_live_store(room, pair, store, time):
    await win(room.entrants[1].game)
    await play(room.entrants[0].game, ["finish"])
    time.advance(3)
    live = await shown(room.code)
    time.advance(3600)
    assert await shown(room.code) == live
    assert await store.count(Agenda.DEADLINES) == 0
    assert (await load_game(room.entrants[1].game)).game.status == "won"

    following = await shown(await rematch(room.code, pair[1].id))
    assert [(e["name"], e["wins"]) for e in following["entrants"]] == [("Kofi", 1)]

    await sql(delete_player)(pair[1].id)
    names = [e["name"] for e in (await shown(room.code))["entrants"]]
    assert names == ["Former player", "Amira"]


async def test_a_lobby_waits_a_day_for_its_absent_host(pair, store, time):
    code = (await lobby.open_room(pair[0].id, CLASSIC)).code
    time.advance(24 * 3600 - 1)
    assert (await summary_of(code)).phase is Phase.LOBBY
    time.advance(1)
    with pytest.raises(Refused, match="expires in a day"):
        await summary_of(code)
    assert await store.count(Agenda.DEADLINES) == 0


async def test_a_host_keeps_the_role_through_a_reload_but_not_through_a_long_absence(pair, time):
    host, guest = pair
    code = (await lobby.open_room(host.id, CLASSIC)).code
    await lobby.join(code, guest.id)
    time.advance(5)
    with pytest.raises(Refused, match="Only the host"):
        await lobby.add_rival(code, guest.id, "swift")
    time.advance(30)
    await lobby.add_rival(code, guest.id, "swift")
    await lobby.start(code, guest.id)
    assert (await summary_of(code)).phase is Phase.COUNTDOWN


async def test_a_ghost_moves_at_its_recorded_times_and_both_see_the_outcome(pair, time):
    sender, friend = pair
    game_id = (await start_practice(sender.id, CLASSIC, EASY)).id
    for move in EASY_LINE:
        time.advance(10)
        await play(game_id, [move])
    code = await challenges.challenge_from(await load_game(game_id))
    room = await accept(code, friend)

    time.ms = room.starts_at + 19_999
    assert (await summary_of(room.code)).standings[0].score == 5
    time.ms += 1
    assert (await summary_of(room.code)).standings[0].score == 15

    await play(room.entrants[1].game, EASY_LINE)
    time.advance(3)
    await settle()
    challenge = await sql(challenges.find_challenge)(code)
    (reply,) = await sql(challenges.replies_to)(challenge, None)
    assert (reply.name.text, reply.score, reply.lead) == ("Kofi", 815, 1)
    times = [(e["name"], e["kind"], e["time_ms"]) for e in (await shown(reply.race))["entrants"]]
    assert times == [("Kofi", "person", 20_000), ("Amira", "ghost", 160_000)]


async def test_a_computer_rival_is_labelled_and_leaves_no_result(pair, time):
    room = await lobby.open_room(pair[0].id, CLASSIC)
    await change_room(room.code, lambda room, _now: replace(room, deck=EASY))  # No rival fails it.
    await lobby.add_rival(room.code, pair[0].id, "swift")
    await lobby.set_ready(room.code, pair[0].id, True)
    time.advance(700)
    winner = (await shown(room.code))["entrants"][0]
    assert (winner["name"], winner["kind"], winner["status"]) == (
        "Zephyr (computer)",
        "computer",
        "won",
    )
    assert await rows(Result.objects.values_list("player", "ranked")) == [(pair[0].id, False)]
    following = await shown(await rematch(room.code, pair[0].id))
    assert [(e["kind"], e["wins"]) for e in following["entrants"]] == [
        ("computer", 1),
        ("person", 0),
    ]


async def test_only_a_host_who_is_not_racing_can_end_a_race_early(pair, time):
    teacher = await new_player()
    code = (await lobby.open_room(teacher.id, CLASSIC)).code
    await lobby.leave(code, teacher.id, keep_hosting=True)
    for pupil in pair:
        await lobby.join(code, pupil.id)
        await lobby.set_ready(code, pupil.id, True)
    await lobby.start(code, teacher.id)
    time.advance(60)
    with pytest.raises(Refused, match="not racing"):
        await lobby.end_early(code, pair[0].id)
    await lobby.end_early(code, teacher.id)
    assert (await summary_of(code)).phase is Phase.OVER


async def test_ghosts_stop_when_the_host_ends_the_race(pair, time):
    teacher, pupil = pair
    code = (await lobby.open_room(teacher.id, CLASSIC)).code
    await lobby.leave(code, teacher.id, keep_hosting=True)
    await lobby.join(code, pupil.id)
    await lobby.set_ready(code, pupil.id, True)
    await lobby.add_rival(code, teacher.id, "stroll")
    await lobby.start(code, teacher.id)
    time.advance(4 + 13)
    room = (await summary_of(code)).room
    await play(room.people[0].game, winning_line(room.deck)[:-1])
    before = [(each.seat, each.score) for each in (await summary_of(code)).standings]
    await lobby.end_early(code, teacher.id)
    for seconds in (0, 60, 3601):
        time.advance(seconds)
        standings = (await summary_of(code)).standings
        assert [(each.seat, each.score) for each in standings] == before
    assert (standings[0].seat, standings[1].status) == (room.people[0].seat, "playing")


async def test_a_stop_holds_though_its_worker_died_and_another_had_moved_the_ghosts(pair, time):
    code = (await lobby.open_room(pair[0].id, CLASSIC)).code
    await lobby.add_rival(code, pair[0].id, "swift")
    await lobby.set_ready(code, pair[0].id, True)
    time.advance(4 + 25)
    assert (await summary_of(code)).standings[0].score > 0
    await change_room(code, lambda room, _now: replace(room, stopped_at=room.starts_at + 1))
    time.advance(2)
    summary = await summary_of(code)
    assert (summary.phase, summary.standings[0].score) == (Phase.OVER, 0)


async def test_a_lobby_cannot_grow_without_end(pair, store, monkeypatch):
    monkeypatch.setattr(limits, "LOBBY_CHANGES", 1)
    code = (await lobby.open_room(pair[0].id, CLASSIC)).code
    for _ in range(3):
        await lobby.join(code, pair[1].id)
    assert await store.count(Agenda.DEADLINES) == 3
    with pytest.raises(Refused, match="too many times"):
        await lobby.set_ready(code, pair[0].id, True)


async def test_a_restored_room_may_be_cleared_away_while_it_is_archived_again(
    room, time, store, monkeypatch
):
    time.advance(600)
    await settle()

    async def cleared_away_meanwhile(_summary):
        await store.delete(room_key(room.code))

    monkeypatch.setattr(finishing, "archive_race", cleared_away_meanwhile)
    await finishing.attend_to_result(room.code)
    assert (await summary_of(room.code)).phase is Phase.OVER
