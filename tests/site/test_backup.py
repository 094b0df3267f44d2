import stat
from contextlib import ExitStack

import pytest

from tests.support.decks import EASY_LINE
from tests.support.postgres import Postgres
from tests.support.processes import eventually
from tests.support.redis_server import RedisServer
from tests.support.server import Server


@pytest.mark.parametrize("stores", ["sqlite", "redis and postgresql"])
def test_an_old_cookie_plays_on_after_a_restore_into_an_empty_site(
    tmp_path, prepared, visit, stores
):
    archive = tmp_path / "backup.tar.gz"
    with ExitStack() as stack:
        postgres = stack.enter_context(Postgres()) if stores != "sqlite" else None

        def empty_site(name):
            if postgres is None:
                return Server(prepared(tmp_path / name) if name == "old" else tmp_path / name)
            redis = stack.enter_context(RedisServer(tmp_path / f"{name}-redis"))
            return Server(
                tmp_path / name, REDIS_URL=redis.url, DATABASE_URL=postgres.new_database()
            )

        with empty_site("old") as old:
            player = visit(old, "Keeper")
            player.win_daily()
            entry = eventually(lambda: player.get("/api/leaderboard/daily")["you"])
            game = player.practice()
            game.play(EASY_LINE[:5])
            player.post(f"/api/games/{game.id}/coach")
            code = player.post("/api/races")["code"]
            player.post(f"/api/races/{code}/rival", pace="stroll")
            player.post(f"/api/races/{code}/ready")
            raced = player.practice(old.race_deck(code))
            assert old.run("backup", archive).returncode == 0
            assert stat.S_IMODE(archive.stat().st_mode) == 0o600
            assert "already has players" in old.run("restore", archive).stderr

        new = empty_site("new")
        assert "not a whole backup" in new.run("restore", __file__).stderr
        if postgres:
            new.run("migrate")
            path, new.environment["PATH"] = new.environment["PATH"], ""
            assert "pg_restore is not installed" in new.run("restore", archive).stderr
            assert new.query("SELECT count(*) FROM games_player") == [(0,)]
            new.environment["PATH"] = path
        assert new.run("restore", archive).stderr == ""
        with new:
            returning = visit(new, cookies={"sessionid": player.http.cookies["sessionid"]})
            assert returning.get("/api/leaderboard/daily")["you"] == entry
            assert returning.open_game(game.id).play(EASY_LINE[5:])["score"] == 815
            assert "Had help: 70 counts" in returning.page(f"/games/{game.id}/result")
            assert returning.refusal(f"/api/games/{raced.id}/coach") == "withheld"
