"""Writes a large site's rows. It runs as a process of its own, with that site's settings."""

import os
import random
import sys
from datetime import timedelta

import django

from games.runtime.sql_deadlines import long_job

SESSIONS = 60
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
    if connection.vendor == "postgresql":
        # Autovacuum would have run by the time a real site had so many rows.
        connection.cursor().execute("VACUUM ANALYZE")
    for player in of_today[:SESSIONS]:
        session = SessionStore()
        session.update({"player": player, "day": str(today)})
        session.save()
        print(session.session_key)


if __name__ == "__main__":
    with long_job():
        fill(int(sys.argv[1]))
