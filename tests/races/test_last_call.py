"""When a race is held up, by what each racer is doing. It is 100 seconds old."""

from dataclasses import replace

import pytest

from games.races.ranking import idle_times, is_held_up
from games.races.room import Entrant, Pace
from tests.races.test_room import EMPTY
from tests.support.decks import DEAD_END, EASY, EASY_LINE, game_of

NOW = 100_001
GAMES = {
    "won": game_of(EASY, moves=EASY_LINE),
    "stuck": game_of(DEAD_END, moves=["Kc"]),
    "thinking": game_of(EASY)._replace(time_ms=41_000),
    "idle": game_of(EASY)._replace(time_ms=40_000),
    "reloading": game_of(EASY)._replace(time_ms=90_000),
    "gone": game_of(EASY)._replace(time_ms=80_000),
    "computer": game_of(EASY)._replace(time_ms=99_000),
}


@pytest.mark.parametrize(
    ("racers", "expected"),
    [
        ("won idle", True),
        ("won thinking", False),
        ("won idle thinking", False),
        ("won gone stuck", True),
        ("won reloading", False),
        ("won idle computer", True),
        ("stuck stuck", True),
        ("gone gone", True),
        ("stuck idle", True),
        ("stuck thinking", False),
        ("idle idle", False),
        ("stuck computer", False),
    ],
)
def test_a_race_is_held_up_when_someone_waits_and_nobody_plays(racers, expected):
    doing = dict(enumerate(racers.split(), 1))
    entrants = tuple(
        Entrant(seat=seat, pace=Pace.STROLL)
        if what == "computer"
        else Entrant(seat=seat, player=seat, game=what)
        for seat, what in doing.items()
    )
    room = replace(EMPTY, entrants=entrants, starts_at=1)
    connected = {seat for seat, what in doing.items() if what not in ("gone", "reloading")}
    games = {seat: GAMES[what] for seat, what in doing.items()}
    assert is_held_up(room, games, connected, idle_times(room, games, {}, NOW)) is expected
