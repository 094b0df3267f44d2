"""Where a visitor stands with a daily, as the start screen and the calendar show it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from games import clock
from games.deals import dailies
from games.deals.zones import zone_in_words
from games.engine.game import Game
from games.engine.orderings import Figures
from games.models import Daily, Player, Result
from games.phrases import Phrase
from games.play.attempts import find_attempt
from games.play.finding import find_game, find_live_game
from games.play.loading import load
from games.play.saved import find_result
from games.solver.difficulty import Difficulty, level_of
from leaderboards.medals import Medal, medal_of
from leaderboards.streaks import Streaks, streaks_of


class AttemptRows(NamedTuple):
    game_id: str
    saved: Result | None


class OwnAttempt(NamedTuple):
    game_id: str
    game: Game | None = None
    """Set while the attempt is still being played."""
    result: Figures | None = None
    """Set once the attempt is final."""


class NextDaily(NamedTuple):
    at: int
    ms_left: int
    zone: Phrase
    held_until: date | None
    """The next daily's day, if a change of time zone has put it beyond the coming midnight."""


class EarlierDaily(NamedTuple):
    """A daily before today's, whose attempt the visitor can still finish or begin."""

    day: date
    number: int
    is_yesterday: bool
    attempt: OwnAttempt | None


class DailyRows(NamedTuple):
    """What a page's loader reads for `daily_state`."""

    streaks: Streaks
    attempt: AttemptRows | None
    earlier: Sequence[tuple[date, AttemptRows | None]]
    """The earlier days whose dailies have not closed, each with the visitor's attempt."""


@dataclass(frozen=True, kw_only=True)
class DailyState:
    daily: Daily
    streaks: Streaks
    attempt: OwnAttempt | None
    medal: Medal | None
    earlier: list[EarlierDaily]

    @property
    def number(self) -> int:
        return dailies.number_of(self.daily.day)

    @property
    def level(self) -> Difficulty:
        return level_of(self.daily.win_rate)

    @property
    def next(self) -> NextDaily:
        return daily_after(self.daily.day)


def daily_after(day: date) -> NextDaily:
    calendar, now = clock.calendar(), clock.now_ms()
    at, is_held = calendar.gives_way_at(day), day > clock.now().astimezone(calendar.zone).date()
    return NextDaily(at, at - now, zone_in_words(), day + timedelta(days=1) if is_held else None)


def takes_attempts(day: date) -> bool:
    return clock.now_ms() < dailies.ends_at(day)


def load_attempt(player: Player | None, day: date) -> AttemptRows | None:
    attempt = find_attempt(player.id, day) if player else None
    return AttemptRows(attempt.game_id, find_result(attempt.game_id)) if attempt else None


def load_daily(player: Player | None, day: date) -> DailyRows:
    # A change of time zone can move the date on by two days.
    before, now = [day - timedelta(days) for days in (2, 1)], clock.now_ms()
    late = [(each, load_attempt(player, each)) for each in before if now < dailies.closes_at(each)]
    streaks = streaks_of(player.id, day) if player else Streaks(0, 0)
    return DailyRows(streaks, load_attempt(player, day), late)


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
    daily, saved = await dailies.daily_for(day), rows.attempt.saved if rows.attempt else None
    return DailyState(
        daily=daily,
        streaks=rows.streaks,
        attempt=await own_attempt(rows.attempt),
        medal=medal_of(saved, daily) if saved else None,
        earlier=await _still_open(day, rows),
    )


async def _still_open(today: date, rows: DailyRows) -> list[EarlierDaily]:
    found = []
    for day, attempt_rows in rows.earlier:
        attempt = await own_attempt(attempt_rows)
        if attempt.game if attempt else takes_attempts(day):
            is_yesterday = (today - day).days == 1
            found.append(EarlierDaily(day, dailies.number_of(day), is_yesterday, attempt))
    return found
