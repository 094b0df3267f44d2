from dataclasses import replace

import pytest

from games.engine.game import Status, replay
from games.races import seating
from games.races.ghosts import ghost_log
from games.races.points import as_a_round, match_table, wins_after
from games.races.ranking import Phase, phase, standings
from games.races.room import COUNTDOWN_MS, Entrant, Pace, Room
from games.refusals import Reason, Refused
from tests.support.decks import EASY, EASY_LINE, game_of

EMPTY = Room(
    code="BCDFGH",
    host=1,
    created_at=0,
    rules="classic",
    difficulty="easy",
    deck=EASY,
    line=" ".join(EASY_LINE),
)


def room_of(size, ready=()):
    room = EMPTY
    for player in range(1, size + 1):
        room = seating.seat(room, Entrant(player=player, game=f"game{player}"), 0)
    for player in ready:
        room = seating.set_ready(room, player, True, 1000)
    return room


def test_being_ready_alone_never_starts_a_race():
    assert room_of(1, ready=[1]).starts_at is None


def test_the_phase_follows_the_clock_once_all_are_ready():
    room, games = room_of(2, ready=[1, 2]), {1: game_of(EASY), 2: game_of(EASY)}
    start = 1000 + COUNTDOWN_MS
    moments = (start - 1, start, start + room.limit_ms - 1, start + room.limit_ms)
    phases = [phase(room, games, now) for now in moments]
    assert phases == [Phase.COUNTDOWN, Phase.RUNNING, Phase.RUNNING, Phase.OVER]


def test_the_forty_first_is_told_that_the_room_is_full():
    with pytest.raises(Refused) as caught:
        room_of(41)
    assert caught.value.reason is Reason.FULL


def test_a_host_starts_without_stragglers_but_never_alone():
    assert [entrant.player for entrant in seating.start(room_of(3, ready=[3]), 1, 0).entrants] == [
        1,
        3,
    ]
    with pytest.raises(Refused, match="two racers"):
        seating.start(room_of(3), 1, 0)


def test_the_role_passes_on_when_the_host_leaves():
    assert seating.leave(room_of(3), 1, 0, keep_hosting=False).host == 2


def test_a_teacher_gives_up_the_seat_and_decides_when_to_start():
    room = seating.leave(room_of(3, ready=[2, 3]), 1, 0, keep_hosting=True)
    assert (room.host, room.entrant_of(1), room.starts_at) == (1, None, None)
    assert len(seating.start(room, 1, 0).entrants) == 2


def test_new_terms_ask_everyone_to_be_ready_again():
    room = room_of(3, ready=[1, 2])
    changed = seating.reconfigure(room, replace(room, limit_ms=60_000), 0)
    assert not any(entrant.ready for entrant in changed.entrants)


def test_clears_rank_by_time_and_the_rest_by_best_score_then_by_when():
    games = {
        1: game_of(EASY, moves=["draw", "Ks"]),
        2: game_of(EASY, moves=["Ks", "undo"]),
        3: game_of(EASY, moves=["draw", *EASY_LINE]),
        4: game_of(EASY, moves=EASY_LINE),
        5: game_of(EASY, moves=["draw", "Ks"]),
        6: game_of(EASY),
    }
    ranked = standings(room_of(6), games, {})
    assert [(each.seat, each.rank) for each in ranked] == [
        (4, 1),
        (3, 2),
        (2, 3),
        (1, 4),
        (5, 4),
        (6, 6),
    ]
    table = match_table(EMPTY, [as_a_round(room_of(6), ranked)])
    assert wins_after({"4": 2, "1": 1}, table) == {"4": 3, "1": 1}


def test_a_final_games_miniature_is_that_of_its_best_try():
    games = {1: game_of(EASY, moves="Ks restart finish"), 2: game_of(EASY, moves="Ks restart")}
    assert [each.shape.bit_count() for each in standings(room_of(2), games, {})] == [27, 28]


def test_rivals_in_a_room_from_before_format_5_play_its_line_at_three_paces():
    games = [replay(game_of(EASY), ghost_log(EMPTY, Entrant(pace=pace))) for pace in Pace]
    assert {game.status for game in games} == {Status.WON}
    assert games[0].time_ms > games[1].time_ms > games[2].time_ms
