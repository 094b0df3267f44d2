"""Checks that workers whose players have all left hold no more than idle ones."""

from collections import Counter
from typing import Any

import psutil

from tests.support.deployment import Deployment
from tests.support.processes import eventually

_SQL_CONNECTIONS = 8
_PIPE_ENDS_A_SOLVER = 8
_SPARE_DESCRIPTORS = 4  # A file that happens to be open at that moment.


class Leftovers:
    def __init__(self, site: Deployment) -> None:
        self.most = 0
        self._site = site
        site.server.wait_until_idle()
        self._when_new = max(self._held_by(each)["others"] for each in site.server.workers())

    def require_none(self) -> None:
        allowed = Counter(
            listening=1,
            postgres=_SQL_CONNECTIONS,
            redis=len(self._site.redis_primaries()) + 1,
            others=self._when_new + _SPARE_DESCRIPTORS,
        )
        for worker in self._site.server.workers():
            try:
                eventually(lambda worker=worker: self._held_by(worker) <= allowed)
            except AssertionError:
                raise AssertionError(f"left over: {self._held_by(worker) - allowed}") from None
            self.most = max(self.most, worker.num_fds())
        eventually(lambda: self._sockets_counted() == 0)

    def _sockets_counted(self) -> float:
        return self._site.server.metric('pyramid_sockets{kind="game"}')

    def _held_by(self, worker: psutil.Process) -> Counter[str]:
        def kind(connection: Any) -> str:
            if connection.status == psutil.CONN_LISTEN:
                return "listening"
            if connection.laddr.port == self._site.server.port or not connection.raddr:
                return "players"
            return "postgres" if connection.raddr.port == self._site.postgres.port else "redis"

        held = Counter(map(kind, worker.net_connections("tcp")))
        solvers = sum("spawn_main" in " ".join(child.cmdline()) for child in worker.children())
        others = worker.num_fds() - held.total() - solvers * _PIPE_ENDS_A_SOLVER
        return held + Counter(others=others)
