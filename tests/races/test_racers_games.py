"""A racer's game is an ordinary game, and a room holds nothing of its people but their ids."""

import asyncio

from games.engine.rules import CLASSIC, RELAXED
from games.jobs.agendas import attend
from games.listeners import Listeners
from games.live.store import Agenda, StoreUnavailable
from games.models import Player, RaceEntry, Result
from games.play.finding import find_game
from games.play.finishing import attend_to_deadline
from games.play.loading import load_game
from games.play.terms import game_key, parse_header
from games.players.access_codes import recovery_code
from games.players.merging import take_over
from games.players.personal_data import delete_player, export_player
from games.races import archive, lobby, room_store
from games.races.archive import find_race
from games.races.room_codes import room_key
from games.runtime.sql import sql
from games.web.race_json import describe_race
from leaderboards.moderation import set_name_hidden
from tests.support.decks import winning_line
from tests.support.in_process import IN_PROCESS, new_player, play, rows, settle, start_race, win

pytestmark = IN_PROCESS


async def test_a_game_has_its_whole_terms_from_the_countdown_and_needs_no_room(pair, store, time):
    room = await start_race(time, *pair, seconds=1)
    game_id = room.people[0].game
    terms = parse_header(await store.header(game_key(game_id))).terms
    assert (terms.cards, terms.topic) == (room.deck, room_key(room.code))
    assert (terms.started_at, terms.closes_at) == (room.starts_at, room.starts_at + room.limit_ms)
    await store.delete(room_key(room.code))
    assert (await load_game(game_id)).game is None
    time.advance(3)
    assert (await win(game_id)).status == "won"
    await settle()
    time.advance(2 * 24 * 3600)
    await settle()
    assert await store.count(Agenda.DEADLINES) == 0
    assert (await load_game(game_id)).saved.cleared


async def test_a_worker_that_dies_before_dealing_keeps_nobody_from_playing(pair, time, monkeypatch):
    async def die(room):
        pass

    monkeypatch.setattr(room_store, "deal_games", die)
    room = await start_race(time, *pair)
    assert (await win(room.people[1].game)).status == "won"


async def test_a_reserved_game_follows_the_lobby_and_goes_with_its_seat(pair):
    host = pair[0].id
    room = await lobby.open_room(host, CLASSIC)
    game_id = room.people[0].game
    await lobby.configure(room.code, host, rules=RELAXED)
    terms = (await find_game(game_id)).terms
    assert (terms.rules, terms.deck) == ("relaxed", "")
    await lobby.leave(room.code, host, keep_hosting=True)
    await lobby.join(room.code, host)
    assert await find_game(game_id) is None


async def test_standings_survive_a_game_that_has_left_the_live_store(pair, store, time):
    room = await start_race(time, *pair)
    await win(room.people[1].game)
    await attend(Agenda.RESULTS)
    await store.delete(game_key(room.people[1].game))
    assert [(s.seat, s.status) for s in (await find_race(room.code))[0].standings] == [
        (2, "won"),
        (1, "playing"),
    ]


async def test_a_game_that_was_lost_keeps_nobody_waiting(pair, store, time):
    room = await start_race(time, *pair)
    await store.delete(game_key(room.people[0].game))
    await win(room.people[1].game)
    assert (await find_race(room.code))[0].phase == "over"


async def test_a_seat_keeps_its_game_for_as_long_as_the_room_is_there(pair, store, time):
    room = await lobby.open_room(pair[0].id, CLASSIC)
    time.ms = room.expires_at
    await attend_to_deadline(room.people[0].game)
    assert await store.claim(Agenda.DEADLINES, 9, 0) == [room_key(room.code)]


async def test_those_who_wait_for_one_race_share_a_failure(pair, store, time, monkeypatch):
    room, reads = await start_race(time, *pair), []

    async def fail(since):
        reads.append(since)
        raise StoreUnavailable("away")

    monkeypatch.setattr(store, "read", fail)
    answers = await asyncio.gather(
        *(find_race(room.code) for _ in range(9)), return_exceptions=True
    )
    assert ({type(answer) for answer in answers}, len(reads)) == ({StoreUnavailable}, 1)


async def test_the_standings_and_the_result_give_one_figure(pair, time):
    room = await start_race(time, *pair)
    game_id = room.people[0].game
    best = await play(game_id, winning_line(room.deck)[:25])
    time.advance(9)
    await play(game_id, ["restart", "finish"])
    await settle()
    standing = (await find_race(room.code))[0].standings[0]
    (saved,) = await rows(Result.objects.values_list("score", "time_ms"))
    assert (standing.score, standing.time_ms) == saved == (best.score, best.time_ms)
    assert best.score > 0


async def test_a_rename_a_hide_a_merge_and_a_deletion_show_at_once(pair, store, time):
    amira, kofi = pair
    room = await start_race(time, *pair)
    assert "Amira" not in await store.header(room_key(room.code))

    async def names():
        race = await describe_race((await find_race(room.code))[0], None, 0)
        return [entrant["name"] for entrant in race["entrants"]]

    assert await names() == ["Amira", "Kofi"]
    await sql(Player.objects.filter(id=amira.id).update)(name="Amy")
    await sql(set_name_hidden)(kofi, True)
    assert await names() == ["Amy", "Hidden name"]
    await sql(take_over)(await sql(recovery_code)(await new_player("Laptop")), amira.id)
    await sql(delete_player)(kofi.id)
    assert await names() == ["Laptop", "Former player"]


async def test_entries_make_a_players_races_a_query_and_follow_the_player(pair, time, monkeypatch):
    amira, kofi = pair
    told = []
    monkeypatch.setattr(archive, "RACE_ARCHIVED", Listeners())
    archive.RACE_ARCHIVED.add(lambda race: told.append((race.code, race.entries.count())))
    room = await start_race(time, *pair)
    await win(room.people[1].game)
    await play(room.people[0].game, ["finish"])
    await settle()
    await archive.archive_race((await find_race(room.code))[0])
    assert told == [(room.code, 2)]
    entries = RaceEntry.objects.order_by("rank").values_list("player", "rank", "result__status")
    assert await rows(entries) == [(kofi.id, 1, "won"), (amira.id, 2, "finished")]

    laptop = await new_player()
    await sql(take_over)(await sql(recovery_code)(laptop), kofi.id)
    await sql(delete_player)(amira.id)
    assert await rows(entries.all()) == [(laptop.id, 1, "won")]
    races = await sql(lambda: list(export_player(laptop)["races"]))()
    assert races == [{"code": room.code, "rank": 1, "game_id": room.people[1].game}]
