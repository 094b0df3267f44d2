"""A daily as one visitor stands with it: what the start screen and the calendar show."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from games import clock
from games.deals import dailies
from games.engine.game import Game
from games.engine.orderings import Figures
from games.models import Daily, Player, Result
from games.play.attempts import find_attempt
from games.play.finding import find_game, find_live_game
from games.play.loading import load
from games.play.saved import find_result
from games.solver.difficulty import Difficulty, level_of
from leaderboards.streaks import Streaks, streaks_of


class AttemptRows(NamedTuple):
    game_id: str
    saved: Result | None


class OwnAttempt(NamedTuple):
    game_id: str
    game: Game | None = None
    """While it is open."""
    result: Figures | None = None
    """Once it is final."""


class DailyRows(NamedTuple):
    """What a page's loader reads for `daily_state`."""

    streaks: Streaks
    attempt: AttemptRows | None = None
    day_before: AttemptRows | None = None
    """Only while it may still be open."""


@dataclass(frozen=True, kw_only=True)
class DailyState:
    daily: Daily
    streaks: Streaks
    attempt: OwnAttempt | None
    day_before: OwnAttempt | None

    @property
    def number(self) -> int:
        return dailies.number_of(self.daily.day)

    @property
    def level(self) -> Difficulty:
        return level_of(self.daily.win_rate)

    @property
    def next_at(self) -> int:
        return dailies.ends_at(self.daily.day)

    @property
    def ms_to_next(self) -> int:
        return self.next_at - clock.now_ms()


def load_streaks(player: Player | None) -> Streaks:
    return streaks_of(player.id, clock.today()) if player else Streaks(0, 0)


def load_attempt(player: Player | None, day: date) -> AttemptRows | None:
    attempt = find_attempt(player.id, day) if player else None
    return AttemptRows(attempt.game_id, find_result(attempt.game_id)) if attempt else None


def load_daily(player: Player | None, day: date) -> DailyRows:
    before = day - timedelta(days=1)
    late = load_attempt(player, before) if clock.now_ms() < dailies.closes_at(before) else None
    return DailyRows(load_streaks(player), load_attempt(player, day), late)


async def own_attempt(rows: AttemptRows | None) -> OwnAttempt | None:
    """Adds what only the live store knows to what a page's loader read."""
    if rows is None:
        return None
    found = await (find_live_game if rows.saved else find_game)(rows.game_id)
    if found is None:
        return OwnAttempt(rows.game_id, result=rows.saved) if rows.saved else None
    stored = await load(found)
    if stored.is_final:
        return OwnAttempt(rows.game_id, result=stored.result)
    return OwnAttempt(rows.game_id, game=stored.game)


async def daily_state(day: date, rows: DailyRows) -> DailyState:
    return DailyState(
        daily=await dailies.daily_for(day),
        streaks=rows.streaks,
        attempt=await own_attempt(rows.attempt),
        day_before=await own_attempt(rows.day_before),
    )
