"""What players cost Redis and PostgreSQL, from which an operator can work out how far they go."""

import tempfile
from pathlib import Path

import psutil

from benchmarks.figures import report
from benchmarks.load.players import leave, play, seat_players
from benchmarks.load.targets import settle
from tests.support.deployment import Deployment

_PLAYERS = 500
_SECONDS = 20


def _cpu_seconds(pid: int) -> float:
    process = psutil.Process(pid)
    return sum(sum(each.cpu_times()[:4]) for each in (process, *process.children()))


async def capacity() -> None:
    """Whole games on two workers, Redis and PostgreSQL, at 1,000 moves a second."""
    with tempfile.TemporaryDirectory() as folder, Deployment(Path(folder)) as site:
        server, redis = site.server, site.redis
        ((backend,),) = server.query(
            "SELECT pid FROM pg_stat_activity WHERE backend_type = 'checkpointer'"
        )
        stores = redis.process.pid, psutil.Process(backend).ppid()
        empty = redis.client.info("memory")["used_memory"]
        players = await seat_players(server, _PLAYERS)
        await play(server, players, 5, pace=0, whole_games=True)
        await settle(server)

        count = "SELECT count(*), pg_total_relation_size('games_result') FROM games_result"
        before, ((results_before, _),) = [_cpu_seconds(pid) for pid in stores], server.query(count)
        meter = await play(server, players, _SECONDS, _PLAYERS / 1000, whole_games=True)
        redis_cpu, postgres_cpu = (
            _cpu_seconds(pid) - was for pid, was in zip(stores, before, strict=True)
        )
        ((results, size),) = server.query(count)
        memory = redis.client.info("memory")["used_memory"] - empty

        report("two workers", str(meter))
        report("Redis CPU", f"{1e6 * redis_cpu / len(meter.latencies):.0f} µs a move")
        report("Redis memory", f"{memory / _PLAYERS / 1000:.1f} KB for each open game")
        report(
            "PostgreSQL CPU", f"{1000 * postgres_cpu / (results - results_before):.1f} ms a game"
        )
        report("PostgreSQL disk", f"{size / results / 1000:.1f} KB a result")
        await leave(players)
