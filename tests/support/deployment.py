"""docker-compose.yml's topology as real processes: workers, Redis and PostgreSQL."""

from contextlib import ExitStack

from tests.support.postgres import Postgres
from tests.support.processes import eventually
from tests.support.redis_cluster import RedisCluster
from tests.support.redis_server import RedisServer
from tests.support.server import Server


class Deployment(ExitStack):
    def __init__(self, folder, primaries=0, **variables):
        """With `primaries`, its Redis is a cluster."""
        super().__init__()
        self._primaries = primaries
        self.folder, self.variables = folder, variables

    def __enter__(self):
        try:
            folder, primaries = self.folder / "redis", self._primaries
            redis = RedisCluster(folder, primaries) if primaries else RedisServer(folder)
            self.redis = self.enter_context(redis)
            self.postgres = self.enter_context(Postgres())
            urls = {"REDIS_URL": self.redis.url, "DATABASE_URL": self.postgres.new_database()}
            server = Server(self.folder / "site", "--workers", "2", **urls, **self.variables)
            self.server = self.enter_context(server)
        except BaseException:
            self.close()
            raise
        return self

    def redis_primaries(self):
        return self.redis.primaries() if self._primaries else [self.redis]

    def kill_workers(self, how_many=2):
        """Kills them, and waits for the supervisor to put others in their place."""
        both = eventually(lambda: len(workers := self.server.workers()) == 2 and workers)
        victims = both[:how_many]
        for victim in victims:
            victim.kill()
        eventually(lambda: len(set(self.server.workers()) - set(victims)) == 2)

    def crash_everything(self):
        self.server.kill()
        self.redis.kill()
        self.postgres.stop()
        self.postgres.start()
        self.redis.start()
        self.server.start()
