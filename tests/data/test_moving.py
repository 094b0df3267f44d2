"""A change of DATABASE_URL or REDIS_URL leaves nothing behind, and stops no site that is whole."""

import os
import stat
import subprocess
from datetime import timedelta

import pytest
from redis.crc import REDIS_CLUSTER_HASH_SLOTS as SLOTS
from redis.crc import key_slot

from games import clock
from pyramid_site.backups import restore_backup, write_backup
from pyramid_site.environment import StartupError
from pyramid_site.moving import leave_behind, move
from tests.support.decks import EASY_LINE
from tests.support.postgres import PASSWORD
from tests.support.processes import clean_environment, eventually, free_port
from tests.support.redis_server import RedisServer
from tests.support.server import Server


def refusal(site):
    with pytest.raises(StartupError) as caught:
        site.start()
    assert PASSWORD not in str(caught.value)
    return str(caught.value)


def as_released(site):
    """Makes the data folder look as an earlier release left it, with no note of its stores."""
    (site.folder / "stores.json").unlink(missing_ok=True)
    (site.folder / "startup.lock").touch()
    (site.folder / "static").mkdir(exist_ok=True)


def renamed(url):
    return url.replace("127.0.0.1", "localhost")


def test_the_command_in_the_refusal_moves_a_site_when_pasted_into_any_shell(
    prepared, tmp_path, visit, postgres, redis, host
):
    with Server(prepared(tmp_path / "the club's site")) as old:
        player = visit(old, "Keeper")
        game = player.practice()
        game.play(EASY_LINE[:5])
        host(old.folder.name)
        with pytest.raises(StartupError, match="still running"):
            list(move())
        with pytest.raises(StartupError, match="is running"):
            restore_backup(tmp_path / "any.tar.gz")
    (old.folder / "stores.json").unlink()  # As the released code left it.

    new = Server(old.folder, REDIS_URL=redis.url, DATABASE_URL=postgres.new_database())
    refused = new.run("serve", "--port", "0")
    assert (refused.returncode, PASSWORD in refused.stderr) == (1, False)
    assert stat.S_IMODE((new.folder / "stores.json").stat().st_mode) == 0o600
    command = next(line for line in refused.stderr.splitlines() if line.endswith(" move"))
    subprocess.run(["sh", "-c", command], env=clean_environment(), check=True)
    with new:
        returning = visit(new, cookies={"sessionid": player.http.cookies["sessionid"]})
        assert returning.get("/api/me")["name"] == "Keeper"
        assert returning.open_game(game.id).play(EASY_LINE[5:])["score"] == 815
    in_a_bare_shell = old.run("hide", "Keeper")
    assert (in_a_bare_shell.returncode, "last ran with" in in_a_bare_shell.stderr) == (1, True)


def test_no_backup_is_made_of_stores_that_the_site_has_left(host, postgres, redis, tmp_path):
    site, url, file = host().start(), postgres.new_database(), tmp_path / "backup.tar.gz"
    site.add_player(1)
    site.add_game()
    refusal(site.set(url, redis.url))
    list(move())
    for settings, words in [(("", redis.url), "The players are in"), ((url, ""), "The games in")]:
        site.set(*settings)
        with pytest.raises(StartupError, match=words):
            write_backup(file)
    site.set(renamed(url), renamed(redis.url))
    write_backup(file)
    assert file.exists()


def test_players_follow_a_site_out_and_back_past_its_stale_file(host, postgres):
    site, url = host().start(), postgres.new_database()
    site.add_player(1)
    with pytest.raises(StartupError, match="nothing to move"):
        list(move())
    assert "The players are in" in refusal(site.set(url))
    site.set(renamed(url))
    with pytest.raises(StartupError, match="not what the last start asked for"):
        list(move())
    site.set(url)
    list(move())
    site.start().add_player(2)

    # The same data by another name or password, and on a second host.
    assert site.set(renamed(url)).start().players() == [1, 2]
    assert site.set(f"{url}?application_name=club").start().players() == [1, 2]
    assert host("second").set(url).start().players() == [1, 2]

    assert "The players are in" in refusal(site.set(postgres.new_database()))
    assert "The players are in" in refusal(site.set())
    assert any("aside" in step for step in list(move()))
    assert site.start().players() == [1, 2]

    site.add_player(3)
    assert " move\n" not in refusal(site.set(url)), "two sets of players cannot be joined"
    with pytest.raises(StartupError, match="only to a database with none"):
        list(move())
    leave_behind()
    assert site.start().players() == [1, 2]


def test_a_database_that_is_away_is_missed_unless_the_same_one_answers(host, postgres):
    url = postgres.new_database()
    site = host().set(url).start()
    note = site.folder / "stores.json"
    gone = note.read_text().replace(f":{postgres.port}/", f":{free_port()}/")
    note.write_text(gone)
    site.start()
    note.write_text(gone)
    assert "which is away" in refusal(site.set())
    with pytest.raises(StartupError, match="Cannot use the database"):
        list(move())


def test_games_follow_a_site_from_store_to_store(host, redis):
    site, other = host().start(), redis.url.replace("/0", "/1")
    site.add_game(moves=2)
    site.set(redis=other).add_game(moves=1)  # Left there long ago.
    for url in (redis.url, other, ""):
        assert "The games in progress are in" in refusal(site.set(redis=url))
        list(move())
        assert site.start().records() == {"game:one": 2}
    assert site.set(redis=redis.url).records() == {}

    refusal(site)
    leave_behind()
    assert site.start().records() == {}
    assert site.set().records() == {"game:one": 2}


def test_the_same_redis_is_known_by_any_name_even_when_emptied(host, redis):
    site = host().set(redis=redis.url).start()
    note = site.folder / "stores.json"

    def was_at_an_address_that_is_gone():
        note.write_text(note.read_text().replace(f":{redis.port}/", f":{free_port()}/"))

    was_at_an_address_that_is_gone()
    site.start()
    redis.client.flushall()
    site.start()
    redis.client.flushall()
    site.add_game()
    assert site.set(redis=renamed(redis.url)).start().records() == {"game:one": 0}

    note.write_text(note.read_text().replace("redis://", "redis://nobody:old-password@"))
    redis.client.flushall()
    site.start()

    was_at_an_address_that_is_gone()
    assert "which is away" in refusal(site.set())
    with pytest.raises(StartupError, match="needs both"):
        list(move())


def test_a_redis_that_has_become_a_cluster_is_not_taken_for_the_same(host, tmp_path):
    with RedisServer(tmp_path / "redis") as redis:
        site = host().set(redis=redis.url).start()
        redis.kill()
        redis.start("--cluster-enabled", "yes", "--cluster-port", str(free_port()))
        taken = {key_slot(key) for key in redis.client.scan_iter()}
        redis.client.execute_command("CLUSTER", "ADDSLOTS", *set(range(SLOTS)) - taken)
        eventually(lambda: b"state:ok" in redis.client.execute_command("CLUSTER", "INFO"))
        assert "between one Redis and a cluster" in refusal(site)
        leave_behind()
        assert site.start().records() == {}


def test_a_released_site_that_moved_long_ago_starts_beside_its_stale_files(
    host, postgres, redis, capsys
):
    site, url, long_ago = host().start(), postgres.new_database(), clock.now() - timedelta(30)
    site.add_player(1, long_ago)
    site.add_game()
    os.utime(site.folder / "live.sqlite3", (long_ago.timestamp(),) * 2)
    host("elsewhere").set(url).start().add_player(2)
    as_released(site)
    assert site.set(url, redis.url).start().records() == {}
    assert capsys.readouterr().err.count("stay there, unused") == 2


def test_a_released_site_is_not_started_empty_for_want_of_its_settings(host, redis):
    site = host()
    as_released(site)
    for _ in range(2):  # Though the first try has made an empty file.
        assert "another DATABASE_URL" in refusal(site)
    assert "another REDIS_URL" in refusal(site)
    assert "another REDIS_URL" not in refusal(site.set(redis=redis.url))
    leave_behind()
    assert site.start().players() == []
