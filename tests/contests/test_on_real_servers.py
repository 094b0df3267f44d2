"""Duels and matches across workers, and through their deaths."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.processes import eventually
from tests.support.racing import play_race, running
from tests.support.redis_server import RedisServer
from tests.support.server import Server


def test_a_crowd_is_paired_across_two_workers_and_nobody_twice(tmp_path, site_folder, visit):
    with (
        RedisServer(tmp_path / "redis") as redis,
        Server(site_folder, REDIS_URL=redis.url) as first,
        Server(site_folder, REDIS_URL=redis.url) as second,
        ThreadPoolExecutor(12) as threads,
    ):

        def ask(players):
            return list(threads.map(lambda each: each.post("/api/duels")["code"], players))

        here, there = visit(first, "Here"), visit(second, "There")
        other_tab = visit(second, cookies=dict(here.http.cookies))
        (code,) = set(ask([here, other_tab, there]))
        race = there.get(f"/api/races/{code}")
        seated = sorted((each["name"], each["kind"], each["ready"]) for each in race["entrants"])
        assert seated == [("Here", "person", True), ("There", "person", True)]

        crowd = [visit(server, "Anyone") for server in (first, second) * 6]
        codes = ask(crowd)
        assert [codes.count(each) for each in codes] == [2] * 12
        assert all(p.get(f"/api/races/{c}")["seat"] for p, c in zip(crowd, codes, strict=True))

        play_race(here, code)
        play_race(there, code, moves=0)
        first.kill()
        assert eventually(lambda: there.get("/api/me")["rating"]) == 1395
        assert other_tab.get("/api/me")["rating"] == 1605


@pytest.mark.parametrize("store", ["sqlite", "redis"])
def test_a_match_outlives_a_worker_killed_between_rounds(tmp_path, site_folder, visit, store):
    with (
        RedisServer(tmp_path / "redis") as redis,
        Server(site_folder, REDIS_URL=redis.url if store == "redis" else None) as server,
    ):
        host, guest = visit(server, "Host"), visit(server, "Guest")
        code = host.post("/api/races")["code"]
        path = f"/api/races/{code}"
        host.post(f"{path}/configure", rounds=3)
        guest.post(f"{path}/join")
        for player in (host, guest):
            player.post(f"{path}/ready")
        play_race(guest, code)
        play_race(host, code, moves=0)
        eventually(lambda: guest.get(path)["match"]["next_round_at"])
        server.kill()
        server.start()
        race = running(guest, eventually(lambda: guest.get(path)["rematch"]))
        table = [(row["name"], row["points"], row["rank"]) for row in race["match"]["table"]]
        assert (race["match"]["round"], table) == (2, [("Guest", 2, 1), ("Host", 1, 2)])
        assert guest.open_game(race["game"]).move("draw")["version"] == 1
