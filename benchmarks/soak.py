"""Bots play through random faults, and then every move is accounted for.

python -m benchmarks.soak [--moves 100000] [--faults 50] [--seed 1]
"""

import argparse
import asyncio
import random
import tempfile
import time
from collections import Counter
from pathlib import Path

from benchmarks.figures import report
from tests.support.bots import Crowd
from tests.support.deployment import Deployment

_PAST_THE_REDIS_TIMEOUT_SECONDS = 3.5


def harm(site: Deployment, chance: random.Random) -> str:
    """Does one kind of harm, mends it, and says which."""
    faults = {
        "worker killed": (lambda: site.kill_workers(1), 0, lambda: None),
        "all workers killed": (site.kill_workers, 0, lambda: None),
        "Redis killed": (site.redis.kill, chance.random(), site.redis.start),
        "Redis paused": (site.redis.pause, _PAST_THE_REDIS_TIMEOUT_SECONDS, site.redis.resume),
        "PostgreSQL crashed": (site.postgres.stop, 2 * chance.random(), site.postgres.start),
        "SIGTERM and restart": (site.server.stop, 0, site.server.start),
        "everything crashed": (site.crash_everything, 0, lambda: None),
    }
    name, (cause, seconds, mend) = chance.choice(list(faults.items()))
    cause()
    time.sleep(seconds)
    mend()
    return name


async def soak(site: Deployment, moves: int, faults: int, seed: int) -> None:
    crowd, chance, done = Crowd(site.server.port, 30), random.Random(seed), Counter()
    for _ in range(faults):
        await crowd.play_on(moves // faults)
        done[await asyncio.to_thread(harm, site, chance)] += 1
    await crowd.leave()
    await crowd.audit(site.server)
    for name, times in done.most_common():
        report(name, str(times))
    report("Audit passed", f"{crowd.moves:,} moves in {len(crowd.sent):,} games, each stored once")
    report("Tracebacks logged", str(site.server.log.count("Traceback")))


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    for name, default in (("--moves", 100_000), ("--faults", 50), ("--seed", 1)):
        parser.add_argument(name, type=int, default=default)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Deployment(Path(folder)) as site:
        asyncio.run(soak(site, options.moves, options.faults, options.seed))


if __name__ == "__main__":
    main()
