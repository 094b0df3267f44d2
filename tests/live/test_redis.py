"""What only Redis can do wrong: fill up, turn read-only, lose a replica, or hold strange keys."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from games import clock
from games.live.broadcasts import Broadcasts, broadcasts
from games.live.on_redis.connecting import address_of, pool_for
from games.live.on_redis.node import Call, Failure, Node
from games.live.on_redis.store import RedisStore
from games.live.on_redis.topology import cluster_prefixes
from games.live.shards import shard_of
from games.live.steady_clock import SteadyClock
from games.live.store import Agenda, Append, Entry, StoreFull, StoreUnavailable, Tail
from pyramid_site.environment import StartupError
from pyramid_site.server.redis_check import require_redis, require_working_redis
from tests.support.processes import eventually, free_port
from tests.support.redis_server import RedisServer

LATER = 2**42


@pytest.fixture
def redis(tmp_path, settings):
    with RedisServer(tmp_path / "redis", "--repl-diskless-sync-delay", "0") as server:
        settings.REDIS_URL = server.url
        yield server


@pytest.fixture
async def store(redis, worker):
    store = RedisStore(redis.url)
    await store.create("a", "header", LATER)
    yield store
    await store.close()


async def until(condition):
    return await asyncio.to_thread(eventually, condition)


async def test_a_full_redis_takes_no_new_game_but_lets_the_old_ones_end(redis, store):
    assert await store.is_sound()
    redis.client.config_set("maxmemory", 1)
    assert not await store.is_sound()
    moved, made = await asyncio.gather(
        store.append(Append("a", 0, "finish", is_ending=True)),
        store.create("b", "header", LATER),
        return_exceptions=True,
    )
    assert (type(moved), type(made)) == (int, StoreFull)
    assert "no room for more games" in str(made)
    assert await store.claim(Agenda.RESULTS, 9, 1000) == ["a"]
    await store.delete("a")
    assert redis.client.keys() == [b"pyramid:clock"]


async def test_a_url_from_another_program_may_ask_for_decoded_replies(redis, store):
    other = RedisStore(f"{redis.url}?decode_responses=True")
    assert await other.append(Append("a", 0, "draw"))
    await other.close()


async def test_a_replica_is_unsound_but_still_read(redis, store):
    redis.client.replicaof("127.0.0.1", free_port())
    with pytest.raises(StoreUnavailable):
        await store.is_sound()
    moved, header = await asyncio.gather(
        store.append(Append("a", 0, "draw")), store.header("a"), return_exceptions=True
    )
    assert (type(moved), header) == (StoreUnavailable, "header")
    redis.client.replicaof("no", "one")
    connections = redis.client.info("stats")["total_connections_received"]
    assert await store.is_sound()
    assert redis.client.info("stats")["total_connections_received"] == connections + 1


async def test_a_forgotten_script_is_sent_again_and_the_latest_stamp_is_kept(redis, store):
    redis.client.script_flush()
    redis.client.delete("pyramid:clock")
    at = await store.append(Append("a", 0, "draw"))
    assert int(redis.client.get("pyramid:clock")) == at


async def test_a_move_is_answered_only_once_the_replica_has_it(redis, tmp_path, worker):
    with RedisServer(tmp_path / "replica", "--replicaof", "127.0.0.1", str(redis.port)) as replica:
        redis.client.set("something", "to confirm")
        await until(lambda: redis.client.wait(1, 100))
        store = RedisStore(redis.url)
        await store.create("a", "header", LATER)
        assert replica.client.llen("pyramid:record:a") == 1

        replica.pause()
        with pytest.raises(StoreUnavailable):
            await store.append(Append("a", 0, "draw"))
        # With no cluster to promote it, a replica that stays silent is soon no longer waited for.
        await until(lambda: redis.client.info("replication")["slave0"]["lag"] >= 5)
        assert await store.append(Append("a", 1, "draw"))
        await store.close()

        node = Node("primary", pool_for(redis.url, address_of(redis.url)), SteadyClock())
        node.may_fail_over = True
        request = b'["create", "b", "header", 1, []]'
        reply = await node.submit(Call("pyramid:", ("record:b",), request, must_last=True))
        assert reply == Failure("its replica did not confirm a write")
        await node.close()


async def test_strange_keys_spoil_no_other_reply(redis, store):
    redis.client.set("pyramid:record:string", "x")
    redis.client.rpush("pyramid:record:bytes", b"\xff", "unstamped")
    redis.client.set("pyramid:held:string", "x")
    (_, tails), held = await asyncio.gather(
        store.read(dict.fromkeys(("a", "string", "bytes"), 0)),
        store.holders("string"),
        return_exceptions=True,
    )
    assert type(held) is StoreUnavailable
    assert tails == {
        "a": Tail(0, "header", []),
        "string": Tail(0, "?", []),
        "bytes": Tail(1, "\ufffd", [Entry(0, "?")]),
    }


@pytest.mark.parametrize(("minutes", "is_followed"), [(10, True), (20, False)])
async def test_time_runs_on_from_the_latest_stamp_unless_that_is_far_ahead(
    redis, store, minutes, is_followed
):
    before_the_step = clock.now_ms() + minutes * clock.MINUTE
    redis.client.set("pyramid:clock", before_the_step)
    assert (await store.now() >= before_the_step) == is_followed
    began = clock.monotonic_ms()
    await until(lambda: clock.monotonic_ms() > began + 20)
    assert (await store.now() > before_the_step) == is_followed


@pytest.mark.parametrize("protocol", [2, 3])
async def test_a_worker_hears_only_its_topics_and_again_after_a_restart(
    redis, worker, settings, protocol
):
    settings.REDIS_URL += f"?protocol={protocol}"

    def channels():
        return {each.decode() for each in redis.client.pubsub_channels()}

    worker.spawn(broadcasts().relay())
    async with AsyncExitStack() as stack:
        changed = stack.enter_context(broadcasts().listen("race:A"))
        for _ in range(2):
            await until(lambda: channels() == {"pyramid:0:", "pyramid:0:race:A"})
            changed.clear()
            while not changed.is_set():
                Broadcasts().announce("race:A")
                await asyncio.sleep(0.03)
            redis.kill()
            redis.start()
    await until(lambda: channels() == {"pyramid:0:"})


async def test_a_worker_listens_on_when_its_connection_drops_while_topics_change(redis, worker):
    relay = worker.spawn(broadcasts().relay())
    await until(redis.client.pubsub_channels)
    redis.client.client_kill_filter(_type="pubsub")
    for turn in range(100):  # One in each turn of the loop, so that some meet the reconnecting.
        with broadcasts().listen(f"race:{turn}"):
            await asyncio.sleep(0)
    with broadcasts().listen("race:A"):
        await until(lambda: relay.done() or b"pyramid:0:race:A" in redis.client.pubsub_channels())
    assert not relay.done()


@pytest.mark.parametrize(
    ("rights", "fault"),
    [
        ("~pyramid:* &pyramid:* +@all -@dangerous +info", None),
        ("~pyramid:* &pyramid:* +@all -script -cluster -info", None),
        ("~* resetchannels +@all", "refuses the site"),
        ("~* &* +@all -subscribe", "refuses the site"),
        ("~* &* +@all -@scripting", "refuses the site"),
        ("~* &* +@all -rpush", "refuses the site"),
        ("~other:* &* +@all", "refuses the site"),
    ],
)
def test_a_user_who_lacks_a_right_is_refused_at_the_start(redis, settings, rights, fault):
    redis.client.execute_command("ACL", "SETUSER", "site", "on", ">hunter2", *rights.split())
    settings.REDIS_URL = redis.url.replace("//", "//site:hunter2@")
    if fault is None:
        require_working_redis()
        assert redis.client.keys("*record*") == []
        return
    with pytest.raises(StartupError, match=fault) as refusal:
        require_working_redis()
    assert "hunter2" not in str(refusal.value)


def test_a_site_starts_on_a_full_redis_but_not_on_a_replica(redis):
    redis.client.config_set("maxmemory", 1)
    require_working_redis()
    redis.client.config_set("maxmemory", 0)
    redis.client.replicaof("127.0.0.1", free_port())
    require_redis()
    with pytest.raises(StartupError, match="read-only replica"):
        require_working_redis()


def test_a_redis_that_would_drop_games_is_warned_of(redis, capsys):
    redis.client.config_set("maxmemory-policy", "allkeys-lru")
    require_working_redis()
    assert capsys.readouterr().err == ""
    redis.client.config_set("maxmemory", "1gb")
    require_working_redis()
    assert "noeviction" in capsys.readouterr().err


def test_a_cluster_is_refused_with_a_database_number(tmp_path, settings):
    options = "--cluster-enabled", "yes", "--cluster-port", str(free_port())
    with RedisServer(tmp_path / "node", *options) as node:
        settings.REDIS_URL = node.url.removesuffix("0") + "3"
        with pytest.raises(StartupError, match="only database 0"):
            require_redis()


def test_keys_stay_in_the_shards_where_releases_have_put_them():
    keys = "game:b4gm64trfdbqpwph", "race:BCDFGH", "present:race:BCDFGH"
    assert [cluster_prefixes()[shard_of(key)] for key in keys] == [
        "pyramid:{13}:",
        "pyramid:{23}:",
        "pyramid:{23}:",
    ]
