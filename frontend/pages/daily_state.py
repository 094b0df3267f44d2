"""A daily as one visitor stands with it: what the start screen and the calendar show."""

from dataclasses import dataclass
from datetime import date

from games import clock
from games.deals import dailies
from games.engine.game import Ending
from games.models import Daily, Player
from games.play import attempts
from games.play.loading import StoredGame
from games.runtime.sql import sql
from games.solver.difficulty import Difficulty, level_of
from leaderboards.streaks import Streaks, streaks_of


@dataclass(frozen=True)
class DailyState:
    daily: Daily
    attempt: StoredGame | None
    streaks: Streaks

    @property
    def number(self) -> int:
        return dailies.number_of(self.daily.day)

    @property
    def level(self) -> Difficulty:
        return level_of(self.daily.win_rate)

    @property
    def ending(self) -> Ending | None:
        game = self.attempt and self.attempt.game
        return game.best_ending if game and game.is_final else None

    @property
    def next_at(self) -> int:
        return dailies.ends_at(self.daily.day)

    @property
    def ms_to_next(self) -> int:
        return self.next_at - clock.now_ms()


async def daily_state(day: date, player: Player | None) -> DailyState:
    daily = await dailies.daily_for(day)
    if player is None:
        return DailyState(daily, None, Streaks(0, 0))
    attempt = await attempts.attempt_at(player.id, day)
    return DailyState(daily, attempt, await sql(streaks_of)(player.id, clock.today()))
