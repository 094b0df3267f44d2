"""What every live store must do."""

import asyncio

import pytest

from games.live.on_redis.store import RedisStore
from games.live.sqlite_store import SqliteStore
from games.live.store import Agenda, Append, Entry, Tail
from tests.support.redis_cluster import RedisCluster
from tests.support.redis_server import RedisServer

LATER = 2**42
LONG = 600_000


@pytest.fixture(scope="module")
def redis_server(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with RedisCluster(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster


@pytest.fixture(params=["redis", "cluster", "sqlite"])
async def connect(request, tmp_path, worker):
    """Opens the same store again each time it is called."""
    opened = []
    is_redis, is_cluster = request.param != "sqlite", request.param == "cluster"
    if is_redis:
        server = request.getfixturevalue("cluster" if is_cluster else "redis_server")
        for primary in server.primaries() if is_cluster else [server]:
            primary.client.flushall()
            primary.client.script_flush()

    def open_store():
        opened.append(RedisStore(server.url) if is_redis else SqliteStore(tmp_path / "live"))
        return opened[-1]

    yield open_store
    for store in opened:
        await store.close()


@pytest.fixture
async def store(connect):
    store = connect()
    assert await store.create("a", "héader 🐪", LATER)
    return store


async def tail(store, since=0, key="a"):
    return (await store.read({key: since}))[1].get(key)


async def test_a_key_is_created_once(store):
    assert not await store.create("a", "another", 0)
    assert await tail(store) == Tail(0, "héader 🐪", [])
    assert await tail(store, key="missing") is None
    assert (await store.read({}))[1] == {}


async def test_an_entry_is_stamped_by_the_stores_clock_and_is_there_for_others(store, connect):
    before = await store.now()
    at = await store.append(Append("a", 0, "6d+7c"))
    assert before <= at <= await store.now()
    assert (await tail(connect())).entries == [Entry(at, "6d+7c")]


async def test_an_append_needs_the_present_version(store):
    await store.append(Append("a", 0, "draw"))
    for key, version in (("a", 0), ("a", 2), ("a", -1), ("missing", 0), ("missing", -1)):
        assert await store.append(Append(key, version, "late", is_ending=True)) is None
    assert (await tail(store)).version == 1
    assert await store.count(Agenda.RESULTS) == 0


async def test_of_many_appends_at_one_version_exactly_one_wins(store):
    stamps = await asyncio.gather(*(store.append(Append("a", 0, f"m{n}")) for n in range(700)))
    (winner,) = (number for number, at in enumerate(stamps) if at)
    assert [entry.text for entry in (await tail(store)).entries] == [f"m{winner}"]


async def test_an_append_fails_from_its_time_limit_on(store):
    now = await store.now()
    assert await store.append(Append("a", 0, "draw", before=now)) is None
    assert await store.append(Append("a", 0, "draw", before=now + LONG))


async def test_an_entry_is_stamped_no_earlier_than_its_writer_asks(store):
    assert await store.append(Append("a", 0, "draw", before=LATER, not_before=LATER)) is None
    assert await store.append(Append("a", 0, "draw", not_before=LATER)) == LATER
    assert (await tail(store)).entries == [Entry(LATER, "draw")]


async def test_many_records_are_read_listed_and_claimed_by_another_worker(store, connect):
    keys = {f"game:{number}" for number in range(200)}
    await asyncio.gather(*(store.create(key, key, 1) for key in keys))
    other = connect()
    _, tails = await other.read(dict.fromkeys(keys, 0))
    assert {key: found.header for key, found in tails.items()} == {key: key for key in keys}
    assert set(await other.scheduled(Agenda.DEADLINES)) == {"a", *keys}
    claims = [await other.claim(Agenda.DEADLINES, 50, LONG) for _ in range(5)]
    assert [len(claimed) for claimed in claims] == [50, 50, 50, 50, 0]
    assert set().union(*claims) == keys
    assert await other.is_sound()


async def test_a_renamed_record_has_only_its_new_deadline(store):
    at = await store.append(Append("a", 0, "finish", is_ending=True))
    assert await store.rename("a", "old:a", 1)
    assert not await store.rename("a", "old:a", 1)
    assert await tail(store) is None
    assert await tail(store, key="old:a") == Tail(1, "héader 🐪", [Entry(at, "finish")])
    assert [await store.scheduled(agenda) for agenda in Agenda] == [["old:a"], []]


async def test_a_read_gives_only_what_is_new(store):
    await store.create("b", "old", LATER, [Entry(1, "x"), Entry(2, "y")])
    at = await store.append(Append("b", 2, "", header="new"))
    assert await tail(store, 1, "b") == Tail(3, "new", [Entry(2, "y"), Entry(at, "")])
    assert await tail(store, 3, "b") == await tail(store, 9, "b") == Tail(3, "", [])


async def test_an_ending_is_queued_with_its_append_and_leased_to_one_claimer(store):
    await store.append(Append("a", 0, "draw"))
    assert await store.claim(Agenda.RESULTS, 10, 0) == []
    await store.append(Append("a", 1, "finish", is_ending=True))
    assert await store.claim(Agenda.RESULTS, 10, 0) == ["a"]
    assert await store.claim(Agenda.RESULTS, 10, LONG) == ["a"]
    assert await store.claim(Agenda.RESULTS, 10, LONG) == []
    assert await store.scheduled(Agenda.RESULTS) == ["a"]


async def test_a_slow_recorder_cannot_drop_a_later_ending(store):
    await store.append(Append("a", 0, "stuck", is_ending=True))
    await store.append(Append("a", 1, "won", is_ending=True))
    await store.schedule(Agenda.RESULTS, "a", None, version=1)
    assert await store.count(Agenda.RESULTS) == 1
    await store.schedule(Agenda.RESULTS, "a", None, version=2)
    assert await store.count(Agenda.RESULTS) == 0


async def test_deadlines_fall_due_in_order(store):
    await store.create("b", "", 2)
    await store.append(Append("a", 0, "", due=1))
    await store.schedule(Agenda.DEADLINES, "missing", 0)
    assert await store.claim(Agenda.DEADLINES, 1, LONG) == ["a"]
    assert await store.claim(Agenda.DEADLINES, 9, LONG) == ["b"]


async def test_deleting_leaves_nothing_unless_the_record_has_moved_on(store):
    await store.append(Append("a", 0, "finish", is_ending=True))
    await store.delete("a", 0)
    assert await tail(store)
    await store.delete("a", 1)
    assert await tail(store) is None
    assert [await store.count(agenda) for agenda in Agenda] == [0, 0]


async def test_a_hold_has_a_limit_and_can_be_let_go(store):
    assert await store.hold("set", ["x", "y"], LONG, limit=2)
    assert not await store.hold("set", ["z"], LONG, limit=2)
    await store.hold("set", ["x"], 0)
    assert await store.hold("set", ["z"], LONG, limit=2)
    assert await store.holders("set") == {"y", "z"}
    assert await store.holders("other") == set()


async def test_a_header_is_read_alone_and_amended_only_from_what_it_was(store):
    await store.append(Append("a", 0, "draw"))
    assert (await store.header("a"), await store.header("missing")) == ("héader 🐪", None)
    assert not await store.amend("a", "another", "new", 1)
    assert not await store.amend("missing", "", "new", 1)
    assert await store.claim(Agenda.DEADLINES, 9, 0) == []
    assert await store.amend("a", "héader 🐪", "new", 1)
    assert (await tail(store))[:2] == (1, "new")
    assert await store.claim(Agenda.DEADLINES, 9, LONG) == ["a"]
