"""A real Redis Cluster on loopback: primaries that share the slots evenly, each with a replica."""

from contextlib import ExitStack, contextmanager

import redis
from redis.crc import REDIS_CLUSTER_HASH_SLOTS as SLOTS
from redis.crc import key_slot

from games.live.on_redis.topology import cluster_prefixes
from games.live.shards import shard_of
from tests.support.processes import eventually, free_port
from tests.support.redis_server import RedisServer

_OPTIONS = """--cluster-enabled yes --cluster-node-timeout 3000 --cluster-allow-replica-migration no
    --cluster-replica-validity-factor 0 --repl-diskless-sync-delay 0 --repl-ping-replica-period 1"""


def record_name(key):
    return f"{cluster_prefixes()[shard_of(key)]}record:{key}"


def slot_of(key):
    return key_slot(record_name(key).encode())


def stored_header(url, key):
    """A record's header, from one Redis or from a cluster."""
    with redis.Redis.from_url(url) as client:
        if not client.info("cluster")["cluster_enabled"]:
            return client.lindex(f"pyramid:record:{key}", 0)
    with redis.RedisCluster.from_url(url) as client:
        return client.lindex(record_name(key), 0)


class RedisCluster(ExitStack):
    def __init__(self, folder, primaries=3):
        super().__init__()
        self._primaries = primaries
        self._bus_ports = [free_port() for _ in range(2 * primaries)]
        self.nodes = [
            RedisServer(folder / str(number), *_OPTIONS.split(), "--cluster-port", str(port))
            for number, port in enumerate(self._bus_ports)
        ]
        self.url = self.nodes[0].url

    def __enter__(self):
        try:
            for node in self.nodes:
                self.enter_context(node)
            self._form()
        except BaseException:
            self.close()
            raise
        return self

    def kill(self):
        for node in self.nodes:
            node.kill()

    def start(self):
        for node in self.nodes:
            node.start()

    def primaries(self):
        return [node for node in self._running() if node.client.role()[0] == b"master"]

    def primary_of(self, slot):
        ranges = _ask(self._running()[0], "SLOTS")
        port = next(primary[1] for first, last, primary, *_ in ranges if first <= slot <= last)
        return next(node for node in self.nodes if node.port == port)

    def replica_of(self, primary):
        (port,) = (int(port) for _, port, _ in primary.client.role()[2])
        return next(node for node in self.nodes if node.port == port)

    def wait_for_failover(self, replica):
        eventually(lambda: replica.client.role()[0] == b"master", 90)

    def wait_until_whole(self):
        """Until every node knows that each primary is up, and each replica is in sync."""

        def is_whole():
            maps = [sorted(_ask(node, "SLOTS")) for node in self.nodes]
            links = [node.client.role() for node in self.nodes]
            return (
                all(each == maps[0] for each in maps)
                and all(len(slots) == 4 for slots in maps[0])
                and sum(role[0] == b"master" and len(role[2]) for role in links) == self._primaries
                and all(b"cluster_state:ok" in _ask(node, "INFO") for node in self.nodes)
            )

        eventually(is_whole, 90)
        # Redis lists a returning replica up to a second before it starts to send it writes.
        marks = {self.replica_of(each): each.client.role()[1] for each in self.primaries()}
        eventually(lambda: all(node.client.role()[4] > mark for node, mark in marks.items()), 90)

    @contextmanager
    def half_moved(self, slot, target):
        """The steps of `redis-cli --cluster reshard` for one slot, held up after its first key."""
        source, target_id = self.primary_of(slot), _ask(target, "MYID")

        def move_keys(count):
            if keys := _ask(source, "GETKEYSINSLOT", slot, count):
                source.client.migrate("127.0.0.1", target.port, keys, 0, 30_000)
            return keys

        _ask(target, "SETSLOT", slot, "IMPORTING", _ask(source, "MYID"))
        _ask(source, "SETSLOT", slot, "MIGRATING", target_id)
        move_keys(1)
        yield
        while move_keys(100):
            pass
        for node in (target, *self.primaries()):
            _ask(node, "SETSLOT", slot, "NODE", target_id)

    def calls_turned_away(self):
        """How many calls Redis has refused because their slot was moving."""
        stats = [node.client.info("errorstats") for node in self.primaries()]
        names = "errorstat_ASK", "errorstat_TRYAGAIN"
        return sum(each[name]["count"] for each in stats for name in names if name in each)

    def _running(self):
        return [node for node in self.nodes if node.process.poll() is None]

    def _form(self):
        count = self._primaries
        for number, node in enumerate(self.nodes):
            _ask(node, "SET-CONFIG-EPOCH", number + 1)
            if number < count:
                first, after = (SLOTS * each // count for each in (number, number + 1))
                _ask(node, "ADDSLOTSRANGE", first, after - 1)
        for number, node in enumerate(self.nodes):
            for other, bus_port in zip(self.nodes[:number], self._bus_ports, strict=False):
                _ask(node, "MEET", "127.0.0.1", other.port, bus_port)
        for primary, replica in zip(self.nodes[:count], self.nodes[count:], strict=True):
            eventually(lambda p=primary, r=replica: _ask(p, "MYID") in _ask(r, "NODES"))
            _ask(replica, "REPLICATE", _ask(primary, "MYID"))
        self.wait_until_whole()


def _ask(node, *words):
    """Runs a CLUSTER command, and returns its reply unparsed."""
    return node.client.execute_command("CLUSTER", *words)
