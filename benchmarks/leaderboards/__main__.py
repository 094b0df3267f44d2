"""How quickly each board answers over HTTP, at full size and at a tenth of it.

python -m benchmarks.leaderboards [--database sqlite|postgresql] [--today N]

At full size today has 100,000 results, and the 30 days before it 900,000 more, among 200,000
players, of whom half have a rating. A process of its own writes them, through the code that
works out real board rows.
"""

import argparse
import random
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from datetime import date, timedelta
from pathlib import Path

import httpx

from benchmarks.figures import percentile, report
from benchmarks.leaderboards.filling import GROUP
from tests.support.postgres import Postgres
from tests.support.processes import ROOT
from tests.support.server import Server

SPANS = ("daily", "week", "month", "all", "streaks", "rating")


def measure(server: Server, cookies: list[str], label: str) -> None:
    client = httpx.Client(base_url=server.url, trust_env=False, timeout=60)
    chance = random.Random(2)

    def p95(path_of, is_signed_in=False) -> str:
        seconds = []
        for cookie in cookies:
            client.cookies.clear()
            headers = {"Cookie": f"sessionid={cookie}"} if is_signed_in else {}
            path, began = path_of(), time.perf_counter()
            client.get(path, headers=headers).raise_for_status()
            seconds.append(time.perf_counter() - began)
        return f"{1000 * percentile(seconds, 95):.0f}"

    def measure_board(path: str) -> str:
        board = client.get(path).json()
        figures = {
            "first page": p95(lambda: path),
            "any page": p95(lambda: f"{path}&page={chance.randint(1, board['pages'])}"),
            "my rank": p95(lambda: path, is_signed_in=True),
            "group of 500": p95(lambda: f"{path}&group={GROUP}", is_signed_in=True),
        }
        return f"{board['total']:>7,} rows; p95 ms: " + ", ".join(map(" ".join, figures.items()))

    today = date.fromisoformat(client.get("/api/leaderboard/daily").json()["day"])
    for span in SPANS:
        report(f"{label}, {span}", measure_board(f"/api/leaderboard/{span}?day={today}"))
    old_day = f"/api/leaderboard/daily?day={today - timedelta(1)}"
    report(f"{label}, a day of format 3", measure_board(old_day))


def measure_admin(server: Server, label: str) -> None:
    server.environment["DJANGO_SUPERUSER_PASSWORD"] = "benchmark"
    server.run("createsuperuser", "--no-input", "--username=op", "--email=op@example.org")
    client = httpx.Client(base_url=server.url, trust_env=False, timeout=60)
    token = client.get("/admin/login/").cookies["csrftoken"]
    login = {"username": "op", "password": "benchmark", "csrfmiddlewaretoken": token}
    client.post("/admin/login/", data=login)
    first, again = (client.get("/admin/").raise_for_status().elapsed for _ in range(2))
    report(
        f"{label}, the admin's charts",
        f"{first.total_seconds():.2f} s, then {again.total_seconds():.2f} s",
    )


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--database", nargs=1, default=["sqlite", "postgresql"])
    parser.add_argument("--today", nargs=1, type=int, default=[10_000, 100_000])
    options = parser.parse_args()
    for database in options.database:
        for size in options.today:
            with ExitStack() as stack:
                folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
                url = (
                    stack.enter_context(Postgres()).new_database()
                    if database == "postgresql"
                    else None
                )
                server = Server(folder / "site", DATABASE_URL=url)
                server.run("migrate")
                command = [sys.executable, "-m", "benchmarks.leaderboards.filling", str(size)]
                cookies = subprocess.check_output(
                    command, env=server.environment, cwd=ROOT, text=True
                )
                with server:
                    server.wait_until_idle()
                    label = f"{database}, {10 * size:,} results"
                    measure(server, cookies.split(), label)
                    measure_admin(server, label)


main()
