"""How long a class waits for its games' and races' pages while PostgreSQL is stopped or silent.

python -m benchmarks.sql_outage
"""

import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from games.runtime.postgres import SILENCE_SECONDS
from tests.support.deployment import Deployment
from tests.support.processes import eventually
from tests.support.server import Server
from tests.support.visitor import Visitor

PLAYERS = 35


def slowest_reload(pages: list[tuple[Visitor, str]]) -> float:
    def reload(player: Visitor, path: str) -> float:
        start = time.perf_counter()
        player.page(path)
        return time.perf_counter() - start

    with ThreadPoolExecutor(len(pages)) as browsers:
        return max(browsers.map(reload, *zip(*pages, strict=True)))


def wait_until_well(server: Server) -> None:
    eventually(lambda: all(server.health() == 200 for _ in range(10)))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Deployment(Path(folder)) as site:
        players = [Visitor(site.server) for _ in range(PLAYERS)]
        code = players[0].post("/api/races")["code"]
        pages = [(player, f"/games/{player.practice().id}") for player in players[::2]]
        for player in players[1::2]:
            player.post(f"/api/races/{code}/join")
            pages.append((player, f"/race/{code}"))
        site.server.wait_until_idle()
        slowest_reload(pages)
        print(f"The slowest of {PLAYERS} reloads at once, with all well: ", end="")
        print(f"{slowest_reload(pages):.2f} s")
        postgres = site.postgres
        faults = (
            ("stopped", postgres.stop, postgres.start),
            ("silent", postgres.pause, postgres.resume),
        )
        for name, harm, mend in faults:
            harm()
            at_first = slowest_reload(pages)
            time.sleep(SILENCE_SECONDS + 1)
            print(f"{name}: {at_first:.2f} s at first, then {slowest_reload(pages):.2f} s")
            mend()
            wait_until_well(site.server)


if __name__ == "__main__":
    main()
