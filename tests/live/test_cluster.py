"""One node of a cluster that is silent, or has strayed from it, spoils nothing on the others."""

import asyncio

import pytest

from games.live.broadcasts import broadcasts
from games.live.current import redis_store
from games.live.on_redis import node as node_module
from games.live.on_redis import relay
from games.live.on_redis.connecting import address_of
from games.live.on_redis.topology import Surveyor
from games.live.store import Agenda
from tests.support.processes import eventually
from tests.support.redis_cluster import RedisCluster, slot_of


@pytest.fixture
def cluster(tmp_path, settings):
    with RedisCluster(tmp_path / "cluster") as cluster:
        settings.REDIS_URL, settings.CLUSTER_NODES_PATH = cluster.url, tmp_path / "nodes.json"
        yield cluster


async def test_nobody_waits_again_for_a_silent_primary_and_its_return_is_noticed(
    cluster, worker, monkeypatch
):
    store, silent = redis_store(), cluster.nodes[0]
    for node in cluster.nodes:
        node.client.config_set("cluster-node-timeout", 600_000)  # So that nothing takes over.
    key = next(key for key in "abcdefghij" if cluster.primary_of(slot_of(key)) is not silent)
    await store.create(key, "header", 1)
    silent.pause()
    assert not await store.is_sound()
    monkeypatch.setattr(node_module, "TIMEOUT_SECONDS", 600)
    async with asyncio.timeout(30):
        assert not await store.is_sound()
        assert await store.claim(Agenda.DEADLINES, 4, 1000) == [key]
        silent.resume()
        while not await store.is_sound():
            await store.now()


async def test_a_removed_node_is_neither_believed_nor_listened_to(
    cluster, worker, settings, monkeypatch
):
    stray, store = cluster.nodes[-1], redis_store()
    address, memory = address_of(stray.url), settings.CLUSTER_NODES_PATH.with_name("its.json")
    await Surveyor(stray.url, memory).survey()
    monkeypatch.setattr(relay, "choice", lambda each: address if address in each else each[0])
    worker.spawn(broadcasts().relay())
    await asyncio.to_thread(eventually, stray.client.pubsub_channels)

    # What `redis-cli --cluster del-node` does. The node runs on, and keeps its clients.
    stray_id = stray.client.execute_command("CLUSTER", "MYID")
    stray.client.execute_command("CLUSTER", "RESET", "SOFT")
    for node in cluster.nodes[:-1]:
        node.client.execute_command("CLUSTER", "FORGET", stray_id)
    assert all((await Surveyor(stray.url, memory).survey()).values())

    async with asyncio.timeout(60):
        while not any(node.client.pubsub_channels() for node in cluster.nodes[:-1]):
            await store.now()
            await asyncio.sleep(0.1)


async def test_a_node_that_knows_only_some_slots_makes_no_other_forgotten(cluster, settings):
    memory, first = settings.CLUSTER_NODES_PATH, cluster.nodes[0]
    await Surveyor(cluster.url, memory).survey()
    remembered = memory.read_text()
    other = cluster.nodes[1].client.execute_command("CLUSTER", "MYID")
    first.client.execute_command("CLUSTER", "FORGET", other)
    assert not all((await Surveyor(cluster.url, memory).survey()).values())
    assert memory.read_text() == remembered
