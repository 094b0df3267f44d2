import json
import stat
import subprocess
import tarfile
import tracemalloc
from datetime import UTC, datetime
from urllib.parse import quote, urlsplit

import psycopg
import pytest
from django.apps import apps
from django.contrib.auth.models import Permission, User
from django.contrib.sessions.models import Session
from django.db import connection, connections
from django.db.migrations.recorder import MigrationRecorder

from games.models import ArchivedRace, Attempt, Player
from pyramid_site.backups import plain_errors, restore_backup, write_backup
from pyramid_site.data import tables
from pyramid_site.data.connecting import open_database, sqlite_url
from pyramid_site.environment import StartupError
from tests.support.decks import EASY_LINE
from tests.support.processes import ROOT, eventually, require_program
from tests.support.server import Server

AWKWARD = 'Zoë \\N \\\\t\t"\r\n\\.\n\x1c 🂡'
MOMENT = datetime(2026, 3, 2, 12, 0, 0, 123456, UTC)


def test_an_old_cookie_plays_on_after_a_restore_into_other_kinds_of_store(
    tmp_path, prepared, visit, postgres, redis
):
    archive = tmp_path / "backup.tar.gz"
    with Server(prepared(tmp_path / "old")) as old:
        player = visit(old, "Keeper")
        player.win_daily()
        entry = eventually(lambda: player.get("/api/leaderboard/daily")["you"])
        game = player.practice()
        game.play(EASY_LINE[:5])
        player.post(f"/api/games/{game.id}/coach")
        paused = player.practice()
        paused.play(["pause", "resume", "Ks", "pause"])
        as_paused = player.get(f"/api/games/{paused.id}")
        code = player.post("/api/races")["code"]
        player.post(f"/api/races/{code}/rival", pace="stroll")
        player.post(f"/api/races/{code}/ready")
        raced = player.practice(old.race_deck(code))
        assert old.run("backup", archive).returncode == 0
        assert stat.S_IMODE(archive.stat().st_mode) == 0o600

    # In the same data folder, which must not then be refused for what is in its SQLite files.
    new = Server(old.folder, REDIS_URL=redis.url, DATABASE_URL=postgres.new_database())
    (new.folder / "secret-key").unlink()
    assert new.run("restore", archive).stderr == ""
    with new:
        returning = visit(new, cookies={"sessionid": player.http.cookies["sessionid"]})
        assert returning.get("/api/leaderboard/daily")["you"] == entry
        assert returning.open_game(game.id).play(EASY_LINE[5:])["score"] == 815
        assert "Had help: 70 counts" in returning.page(f"/games/{game.id}/result")
        assert returning.refusal(f"/api/games/{raced.id}/coach") == "withheld"
        assert returning.get(f"/api/games/{paused.id}") == as_paused
        assert returning.open_game(paused.id).play(["resume", *EASY_LINE[1:]])["score"] == 815


def every_row(site):
    with site.database():
        return {
            model._meta.db_table: sorted(model._base_manager.values_list(), key=repr)
            for model in apps.get_models(include_auto_created=True)
        }


def repack(archive, folder, kind="sqlite", **parts):
    """The same backup with some parts replaced."""
    with tarfile.open(archive) as old:
        contents = {member.name: old.extractfile(member).read() for member in old}
    manifest = json.loads(contents["manifest.json"]) | {"database": kind}
    contents |= {"manifest.json": json.dumps(manifest).encode(), **parts}
    folder.mkdir(exist_ok=True)
    with tarfile.open(folder / "repacked.tar.gz", "w:gz") as new:
        for name, content in contents.items():
            (folder / name).write_bytes(content)
            new.add(folder / name, name)
    return folder / "repacked.tar.gz"


def test_every_row_of_a_released_site_goes_to_postgresql_and_back(
    host, postgres, tmp_path, monkeypatch
):
    first, archive = host("first"), tmp_path / "backup.tar.gz"
    released = json.loads((ROOT / "tests/upgrades/format-1.json").read_text())
    first.load_sql(released["embedded"]["sql"])
    write_backup(archive)

    # Everything but the database's name is in the options, which pg_dump was never given.
    url = postgres.new_database()
    parts = urlsplit(url)
    with psycopg.connect(url) as direct:
        direct.execute("CREATE SCHEMA club")
    options = f"host=127.0.0.1&port={parts.port}&user=pyramid&password={parts.password}"
    second = host("second").set(
        f"postgres://{parts.path}?{options}&options={quote('-c search_path=club')}"
    )
    restore_backup(archive)
    with second.database():
        player = Player.objects.get(name="Amira")
        Player.objects.filter(id=player.id).update(name=AWKWARD, created_at=MOMENT)
        ArchivedRace.objects.update(standings=[{"name": AWKWARD, "rank": None}])
        User.objects.create(username="op").user_permissions.add(Permission.objects.first())
        last = Attempt.objects.latest("id").id
        assert Attempt.objects.create(player=player, day="2026-01-01", started_at=MOMENT).id > last
    rows = every_row(second)
    assert all(rows[name] for name in ("games_result", "games_raceentry", "leaderboards_tally"))
    dump = subprocess.check_output([require_program("pg_dump"), "--format=custom", url])

    def rows_while_the_site_runs(table, read=tables._other_rows):
        with psycopg.connect(url) as direct:
            direct.execute("UPDATE club.games_result SET score = score + 1")
        return read(table)

    with monkeypatch.context() as patch:
        patch.setattr(tables, "_other_rows", rows_while_the_site_runs)
        write_backup(archive)
    third = host("third")
    restore_backup(archive)
    assert every_row(third) == rows

    fourth = host("fourth")
    with pytest.raises(StartupError, match="pg_restore failed"):
        restore_backup(repack(archive, tmp_path, "postgresql", database=dump[: len(dump) // 2]))
    as_released = repack(archive, tmp_path, "postgresql", database=dump)
    with monkeypatch.context() as patch:
        patch.setenv("PATH", "")
        with pytest.raises(StartupError, match="pg_restore is not installed"):
            restore_backup(as_released)
    restore_backup(as_released)
    assert every_row(fourth) == rows


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_a_restore_that_fails_changes_nothing_and_can_be_run_again(host, postgres, tmp_path, kind):
    archive = tmp_path / "backup.tar.gz"
    old = host("old").start()
    old.add_player(7)
    write_backup(archive)
    with old.database():
        MigrationRecorder(connection).record_applied("games", "9999_from_the_future")
    write_backup(tmp_path / "newer.tar.gz")

    new = host("new").set(postgres.new_database() if kind == "postgresql" else "").start()
    (new.folder / "secret-key").write_text("its own")
    with new.database():
        User.objects.create(username="op")
    rows = every_row(new)
    for file, error, words in [
        (ROOT / "README.md", StartupError, "not a whole backup"),
        (tmp_path / "absent", StartupError, "No such file"),
        (tmp_path / "newer.tar.gz", StartupError, "newer release"),
        (repack(archive, tmp_path / "a", database=b"x" * 4096), StartupError, "cannot be read"),
        (repack(archive, tmp_path / "b", database=b""), StartupError, "no site"),
        (repack(archive, tmp_path / "c", **{"live.jsonl": b"["}), ValueError, None),
    ]:
        with pytest.raises(error, match=words), plain_errors(file):
            restore_backup(file)
    assert (every_row(new), (new.folder / "secret-key").read_text()) == (rows, "its own")
    restore_backup(archive)
    assert new.players() == [7]
    with pytest.raises(StartupError, match="already has players"):
        restore_backup(archive)


def test_a_big_table_is_never_all_in_memory(host, postgres, tmp_path, monkeypatch):
    url, count, size = postgres.new_database(), 4000, 10_000
    host().set(url).start()
    with psycopg.connect(url) as direct:
        direct.execute(
            "INSERT INTO django_session SELECT n, repeat('x', %s), now()"
            " FROM generate_series(1, %s) n",
            [size, count],
        )
    peaks, open_cursors = [], []

    def measured_rows(table, read=tables._other_rows):
        if table._meta.db_table != "django_session":
            return
        tracemalloc.start()
        for number, row in enumerate(read(table)):
            if number == 0:  # Without one, libpq holds every row, where Python cannot see it.
                query = connections[tables._OTHER].connection.execute("SELECT 1 FROM pg_cursors")
                open_cursors.extend(query.fetchall())
            yield row
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()

    monkeypatch.setattr(tables, "_other_rows", measured_rows)
    tables.save_tables(url, tmp_path / "copy")
    assert (len(open_cursors), peaks[0] < count * size / 2) == (1, True), peaks
    with open_database(sqlite_url(tmp_path / "copy")):
        assert Session.objects.count() == count
