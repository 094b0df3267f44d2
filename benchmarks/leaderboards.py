"""How quickly each board answers over HTTP, at full size and at a tenth of it.

python -m benchmarks.leaderboards [--database sqlite|postgresql] [--today N]

At full size today has 100,000 results, and the 30 days before it 900,000 more, among 200,000
players, of whom half have a rating. A process of its own writes them, through the code that
works out real board rows.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from datetime import date, timedelta
from pathlib import Path

import django
import httpx

from benchmarks.figures import percentile, report
from games.runtime.sql_deadlines import long_job
from tests.support.postgres import Postgres
from tests.support.processes import ROOT
from tests.support.server import Server

SPANS = ("daily", "week", "month", "all", "streaks", "rating")
REQUESTS = 60
GROUP = "b" * 16
EARLIER_DAYS = 30


def undos_and_moves_taken_back(chance: random.Random) -> tuple[int, int]:
    """Half take nothing back, a third undo a few moves, and the rest restart as well."""
    kind = chance.random()
    if kind < 1 / 2:
        return 0, 0
    undos = 1 + int(chance.expovariate(1 / 4))
    return (undos, undos) if kind < 5 / 6 else (undos + 1, undos + chance.randrange(20, 120))


def fill(results_today: int) -> None:
    """Writes the rows, and prints the session cookies of some of today's players."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "pyramid_site.settings"
    django.setup()
    from django.contrib.sessions.backends.signed_cookies import SessionStore
    from django.db import connection, transaction

    from games import clock
    from games.models import Daily, Player, Result
    from leaderboards.boards import SPANS_OF_DAILIES, Board
    from leaderboards.models import BoardRow, Group, Membership
    from leaderboards.rows import DayResult, row_on

    chance, today, now = random.Random(1), clock.today(), clock.now()
    ids = sorted(chance.sample(range(1, 2**52), 2 * results_today))
    played = {player: [] for player in ids}
    for days_ago in range(EARLIER_DAYS + 1):
        count = 9 * results_today // EARLIER_DAYS if days_ago else results_today
        for player in chance.sample(ids, count):
            score = chance.choice(
                [615, 615, 715, 815, *(5 * chance.randrange(60) for _ in range(4))]
            )
            figures = "won" if score > 600 else "stuck", score, chance.randrange(30_000, 600_000)
            figures += undos_and_moves_taken_back(chance)
            game_id = f"{chance.getrandbits(64):x}"
            played[player].append(
                DayResult(today - timedelta(days_ago), *figures, game_id, days_ago == 1)
            )

    def insert(model, rows):
        fields = [
            field for field in model._meta.concrete_fields if field is not model._meta.auto_field
        ]
        columns = ", ".join(f'"{field.column}"' for field in fields)
        slots = ", ".join(["%s"] * len(fields))
        table = f"{model._meta.db_table} ({columns})"
        with transaction.atomic(), connection.cursor() as cursor:
            values = ([getattr(row, field.attname) for field in fields] for row in rows)
            if connection.vendor == "sqlite":
                cursor.execute("PRAGMA cache_size = -2000000")
                cursor.executemany(f"INSERT INTO {table} VALUES ({slots})", values)  # noqa: S608
                return
            with cursor.copy(f"COPY {table} FROM STDIN") as copy:
                for row in values:
                    copy.write_row(row)

    shared = {"kind": "daily", "rules": "classic", "version": 70, "ranked": True}
    shared |= {"deck": "x" * 155, "log": "x" * 700}

    def time_on(day):
        return now.replace(tzinfo=None) - (today - day)

    def player_row(player):
        first_day = played[player][-1].day if played[player] else today
        return Player(player, "Player", "BCDF", created_at=time_on(first_day), last_seen=today)

    def result_row(player, day):
        figures = day._asdict()
        del figures["by_time_alone"]
        return Result(player_id=player, started_at=time_on(day.day), **shared, **figures)

    # Yesterday is from before moves taken back broke ties, which is the slower kind of day to read.
    Daily.objects.create(day=today - timedelta(1), format=3, win_rate=10, best_score=815)
    insert(Player, map(player_row, ids))
    insert(Result, (result_row(player, day) for player in ids for day in played[player]))

    def board_rows(player):
        boards = {
            Board(span, day.day).key: Board(span, day.day)
            for day in played[player]
            for span in SPANS_OF_DAILIES
        }
        return filter(None, (row_on(board, player, played[player]) for board in boards.values()))

    def rating_row(player):
        figures = {"time_ms": 0, "played": 10, "cleared": 5, "undos": 0, "taken_back": 0}
        return BoardRow(
            board="rating", player_id=player, score=round(chance.gauss(1500, 250)), **figures
        )

    insert(BoardRow, (row for player in ids for row in board_rows(player)))
    insert(BoardRow, map(rating_row, ids[::2]))
    connection.cursor().execute(
        "INSERT INTO leaderboards_tally (board, score, players)"
        " SELECT board, score, count(*) FROM leaderboards_boardrow GROUP BY board, score"
    )
    of_today = [player for player in ids if played[player] and played[player][0].day == today]
    chance.shuffle(of_today)
    group = Group.objects.create(id=GROUP, name="School", invitation=GROUP)
    insert(Membership, (Membership(group=group, player_id=player) for player in of_today[:500]))
    if (
        connection.vendor == "postgresql"
    ):  # As autovacuum would have, by the time there were so many.
        connection.cursor().execute("VACUUM ANALYZE")
    for player in of_today[:REQUESTS]:
        session = SessionStore()
        session.update({"player": player, "day": str(today)})
        session.save()
        print(session.session_key)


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
                command = [sys.executable, "-m", "benchmarks.leaderboards", "fill", str(size)]
                cookies = subprocess.check_output(
                    command, env=server.environment, cwd=ROOT, text=True
                )
                with server:
                    server.wait_until_idle()
                    label = f"{database}, {10 * size:,} results"
                    measure(server, cookies.split(), label)
                    measure_admin(server, label)


if __name__ == "__main__":
    if sys.argv[1:2] == ["fill"]:
        with long_job():
            fill(int(sys.argv[2]))
    else:
        main()
