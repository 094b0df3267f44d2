"""python -m benchmarks.soak [--moves 100000] [--faults 50] [--seed 1] [--cluster]

Stops with an error at the first move that is lost or doubled, or descriptor that is left over.
"""

import argparse
import asyncio
import random
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.figures import report
from benchmarks.soak.faults import Faults
from benchmarks.soak.leftovers import Leftovers
from tests.support.bots import Crowd
from tests.support.deployment import Deployment

_BOTS = 30


async def soak(site: Deployment, moves: int, count: int, seed: int) -> None:
    faults, leftovers = Faults(site, random.Random(seed)), Leftovers(site)
    done: Counter[str] = Counter()
    totals: Counter[str] = Counter()

    async def settle_up(crowd: Crowd) -> None:
        await crowd.leave()
        await crowd.audit(site.server)
        await asyncio.to_thread(leftovers.require_none)
        totals.update(moves=crowd.moves, games=len(crowd.sent), checks=1)

    crowd = Crowd(site.server.port, _BOTS)
    for number, name in enumerate(faults.shuffled(count), 1):
        if name in faults.ending_workers:  # Whatever they had leaked would go with them.
            await settle_up(crowd)
            crowd = Crowd(site.server.port, _BOTS)
        await crowd.play_on(max(300, moves * number // count - totals["moves"] - crowd.moves))
        await asyncio.to_thread(faults.cause, name, crowd)
        done[name] += 1
    await crowd.play_on(300)
    await settle_up(crowd)

    for name, times in done.most_common():
        report(name, str(times))
    report("Each stored once", f"{totals['moves']:,} moves in {totals['games']:,} games")
    report("Nothing left open", f"{totals['checks']} checks, {leftovers.most} descriptors at most")
    report("Tracebacks logged", str(site.server.log.count("Traceback")))


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    for name, default in (("--moves", 100_000), ("--faults", 50), ("--seed", 1)):
        parser.add_argument(name, type=int, default=default)
    parser.add_argument("--cluster", action="store_true")
    options = parser.parse_args()
    folder = Path(tempfile.mkdtemp(prefix="pyramid-soak-"))
    report("Logs and data, to delete afterwards", str(folder))
    primaries = 3 if options.cluster else 0
    with Deployment(folder, primaries, PYRAMID_METRICS_TOKEN="soak") as site:
        asyncio.run(soak(site, options.moves, options.faults, options.seed))


main()
