"""The kinds of harm that a soak does to a site. Each mends what it broke before it returns."""

import random
import time
from collections.abc import Callable
from itertools import cycle, islice

from tests.support.bots import Crowd
from tests.support.deployment import Deployment
from tests.support.redis_cluster import RedisCluster, slot_of

_PAST_THE_REDIS_TIMEOUT_SECONDS = 3.5
_PAST_THE_SQL_DEADLINE_SECONDS = 7


class Faults:
    def __init__(self, site: Deployment, chance: random.Random) -> None:
        self._site, self._chance = site, chance
        server, redis, postgres = site.server, site.redis, site.postgres
        self.ending_workers: dict[str, Callable[[], object]] = {
            "worker killed": lambda: site.kill_workers(1),
            "all workers killed": site.kill_workers,
            "SIGTERM and restart": lambda: (server.stop(), server.start()),
            "everything crashed": site.crash_everything,
        }
        self._all = self.ending_workers | {
            "sockets reset": self._reset_sockets,
            "Redis full": self._fill_redis,
            "PostgreSQL crashed": lambda: _for(2 * chance.random(), postgres.stop, postgres.start),
            "PostgreSQL silent": lambda: _for(
                _PAST_THE_SQL_DEADLINE_SECONDS, postgres.pause, postgres.resume
            ),
        }
        if isinstance(redis, RedisCluster):
            self._all |= {
                "primary killed": lambda: self._fail_over("kill", "start"),
                "primary silent": lambda: self._fail_over("pause", "resume"),
                "replica killed": self._kill_replica,
                "slot moved": self._move_slot,
            }
        else:
            self._all |= {
                "Redis killed": lambda: _for(chance.random(), redis.kill, redis.start),
                "Redis silent": lambda: _for(
                    _PAST_THE_REDIS_TIMEOUT_SECONDS, redis.pause, redis.resume
                ),
            }

    def shuffled(self, count: int) -> list[str]:
        """About as many of each kind."""
        return self._chance.sample(list(islice(cycle(self._all), count)), count)

    def cause(self, name: str, crowd: Crowd) -> None:
        self._crowd = crowd
        self._all[name]()
        if isinstance(self._site.redis, RedisCluster):
            self._site.redis.wait_until_whole()

    def _reset_sockets(self) -> None:
        for _ in range(5):
            self._crowd.reset_sockets()
            time.sleep(0.3)

    def _fill_redis(self) -> None:
        def allow(size: int) -> None:
            for primary in primaries:
                primary.client.config_set("maxmemory", size)

        primaries = self._site.redis_primaries()
        _for(2, lambda: allow(1), lambda: allow(0))

    def _fail_over(self, harm: str, mend: str) -> None:
        cluster = self._site.redis
        primary = self._chance.choice(cluster.primaries())
        replica = cluster.replica_of(primary)
        getattr(primary, harm)()
        cluster.wait_for_failover(replica)
        getattr(primary, mend)()

    def _kill_replica(self) -> None:
        cluster = self._site.redis
        replica = cluster.replica_of(self._chance.choice(cluster.primaries()))
        _for(_PAST_THE_REDIS_TIMEOUT_SECONDS, replica.kill, replica.start)

    def _move_slot(self) -> None:
        cluster, slot = self._site.redis, slot_of(str(self._chance.random()))
        others = [each for each in cluster.primaries() if each != cluster.primary_of(slot)]
        with cluster.half_moved(slot, self._chance.choice(others)):
            time.sleep(self._chance.random())


def _for(seconds: float, harm: Callable[[], object], mend: Callable[[], object]) -> None:
    harm()
    time.sleep(seconds)
    mend()
