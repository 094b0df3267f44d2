from datetime import date

import pytest

from games import clock
from games.codes import random_id
from games.models import Daily, Result
from games.players.roster import create_player
from leaderboards.rows import refresh_rows


@pytest.fixture
def post(db, time):
    """Puts a ranked result on the boards, for a player or for a new one of that name."""

    def post_result(player, score, seconds, day="2026-03-02", taken_back=0, **fields):
        player = create_player(player) if isinstance(player, str) else player
        result = Result.objects.create(
            game_id=random_id(),
            player=player,
            kind="daily",
            rules="classic",
            day=date.fromisoformat(day),
            version=1,
            started_at=clock.now(),
            status="won" if score > 600 else "finished",
            score=score,
            time_ms=seconds * 1000,
            undos=min(1, taken_back),
            taken_back=taken_back,
            **{"ranked": True} | fields,
        )
        refresh_rows([player.id], [result.day])
        return result

    return post_result


@pytest.fixture
def old_day(db):
    """Stores a day's daily as a release did before moves taken back broke ties."""
    return lambda day: Daily.objects.create(day=day, format=3, win_rate=50, best_score=715)
