"""Plays a little of everything, and writes what that stored as a fixture for later releases.

python -m tests.upgrades.snapshot FILE
"""

import json
import re
import sqlite3
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import redis

from tests.support.decks import EASY_LINE, winning_line
from tests.support.processes import eventually
from tests.support.racing import play_race
from tests.support.redis_server import RedisServer
from tests.support.server import Server
from tests.support.stages import best_line
from tests.support.visitor import Visitor

SECRET = "a secret for the upgrade fixture and for nothing else"


def start_race(server, host, guest):
    code = host.post("/api/races")["code"]
    games = [each.open_game(each.post(f"/api/races/{code}/join")["game"]) for each in (host, guest)]
    for each in (host, guest):
        each.post(f"/api/races/{code}/ready")
    for game in games:
        game.until(lambda state: state["status"] == "playing")
    return code, games, winning_line(server.race_deck(code))


def hold_a_class(server, teacher, *pupils):
    """After the first round of three."""
    code = teacher.post("/api/races")["code"]
    path = f"/api/races/{code}"
    teacher.post(f"{path}/configure", rounds=3, classroom=True)
    for each in pupils:
        each.post(f"{path}/join")
    teacher.post(f"{path}/rename", seat=pupils[0].get(path)["seat"], name="Sam")
    teacher.post(f"{path}/start")
    teacher.post(f"{path}/hold")
    for each, moves in zip(pupils, (None, 10), strict=True):
        play_race(each, code, moves)
    eventually(lambda: server.live_header(f"race:{code}")["ended"])
    return code


def duel(winner, loser):
    with ThreadPoolExecutor() as pool:
        (code,) = set(pool.map(lambda each: each.post("/api/duels")["code"], (winner, loser)))
    play_race(winner, code)
    play_race(loser, code, 0)
    return {"code": code, "rating": eventually(lambda: winner.get("/api/me")["rating"])}


def play(server):
    amira, kofi = Visitor(server, "Amira"), Visitor(server, "Kofi")
    amira.submit("/groups", name="Family")
    daily, practice = amira.win_daily(), amira.practice()
    practice.play(EASY_LINE[:5])
    paused = amira.practice()
    paused.play(["pause", "resume", "Ks", "pause"])
    amira.open_game(amira.post("/api/climb/1")["id"]).play(best_line(1))
    endgame = amira.open_game(amira.post("/api/climb/2")["id"])
    endgame.play(["draw", "restart"])
    past_race, games, line = start_race(server, amira, kofi)
    games[1].play(line)
    games[0].play(["finish"])
    eventually(lambda: server.live_header(f"race:{past_race}")["archived"])
    past_duel, match = duel(amira, kofi), hold_a_class(server, amira, kofi, Visitor(server))
    race, games, line = start_race(server, amira, kofi)
    games[0].play(line[:10])
    return {
        "duel": past_duel,
        "match": match,
        "session": amira.http.cookies["sessionid"],
        "recovery_code": re.search(r'data-copy="([\w-]+)"', amira.submit("/me/recovery").text)[1],
        "deal_link": amira.get(f"/api/games/{practice.id}/link")["url"].removeprefix(server.url),
        "challenge": kofi.post(f"/api/games/{kofi.win_practice().id}/challenge")["code"],
        "daily": {"id": daily.id, "score": daily.state["score"]},
        "practice": {"id": practice.id, "state": practice.state},
        "paused": {"id": paused.id, "answer": amira.get(f"/api/games/{paused.id}")},
        "endgame": {"id": endgame.id, "line": best_line(2)},
        "past_race": past_race,
        "race": {"code": race, "line": line[10:]},
        "now": amira.get(f"/api/races/{race}")["now"],
    }


def dump_sqlite(path):
    with closing(sqlite3.connect(path)) as database:
        return list(database.iterdump())


def dump_redis(url):
    with redis.Redis.from_url(url, decode_responses=True) as client:
        return {
            "lists": {key: client.lrange(key, 0, -1) for key in client.scan_iter(_type="list")},
            "sets": {
                key: dict(client.zrange(key, 0, -1, withscores=True))
                for key in client.scan_iter(_type="zset")
            },
        }


def main(target):
    fixture = {}
    with tempfile.TemporaryDirectory() as scratch, RedisServer(Path(scratch, "r")) as redis_server:
        for store, url in (("embedded", None), ("redis", redis_server.url)):
            with Server(Path(scratch, store), REDIS_URL=url, PYRAMID_SECRET_KEY=SECRET) as server:
                known = play(server)
            live = dump_redis(url) if url else dump_sqlite(server.folder / "live.sqlite3")
            fixture[store] = known | {
                "sql": dump_sqlite(server.folder / "site.sqlite3"),
                "live": live,
            }
    Path(target).write_text(json.dumps(fixture, indent=1) + "\n")


if __name__ == "__main__":
    main(sys.argv[1])
