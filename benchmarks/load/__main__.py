"""python -m benchmarks.load [SCENARIO ...]

Runs the scenarios named, or all of them: over two hours, on Linux with at least two cores.
"""

import argparse
import gc
import resource

import uvloop

from benchmarks.load import capacity, cluster, cost, crowds, fairness, races

SCENARIOS = {
    scenario.__name__: scenario
    for scenario in (
        cost.cost,
        capacity.capacity,
        cluster.cluster,
        cost.depth,
        cost.memory,
        crowds.crowd,
        crowds.most,
        crowds.hour,
        crowds.midnight,
        races.race,
        races.rooms,
        crowds.idle,
        crowds.solver,
        fairness.fairness,
    )
}


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("scenarios", nargs="*", help=", ".join(SCENARIOS))
    names = parser.parse_args().scenarios or list(SCENARIOS)
    if unknown := set(names) - set(SCENARIOS):
        parser.error(f"no such scenario: {', '.join(unknown)}")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65536), most_files))
    gc.disable()  # The bots' own pauses would be counted against the server.
    for name in names:
        print(f"\n{name}: {SCENARIOS[name].__doc__.splitlines()[0]}", flush=True)
        uvloop.run(SCENARIOS[name]())
        gc.collect()


main()
