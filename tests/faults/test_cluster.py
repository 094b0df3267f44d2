"""Two workers on a real Redis Cluster, while its primaries are killed and its slots move."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from types import SimpleNamespace

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.decks import EASY_LINE, winning_line
from tests.support.processes import eventually
from tests.support.redis_cluster import RedisCluster, record_name, slot_of
from tests.support.server import Server


@pytest.fixture
def cluster(tmp_path):
    with RedisCluster(tmp_path / "cluster") as cluster:
        yield cluster


class Patient:
    """Plays as the browser does: after an outage it connects again, and goes on from the answer."""

    def __init__(self, visitor, game_id, line):
        self.visitor, self.id, self.line, self.answered = visitor, game_id, line, 0

    def play_to(self, version):
        eventually(lambda: self._try(version), 90)

    def _try(self, version):
        with suppress(ConnectionClosed), self.visitor.connect(f"/ws/games/{self.id}") as socket:
            while (message := socket.receive())["type"] == "state":
                assert message["version"] >= self.answered, "an answered move was lost"
                if (answered := message["version"]) >= min(version, len(self.line)):
                    self.answered = answered
                    return True
                self.answered = answered
                if message["status"] != "waiting":
                    socket.send({"type": "move", "version": answered, "move": self.line[answered]})
            assert message["error"] in ("unavailable", "stale"), message
        return False


def begin_a_daily_and_a_race(first, second, visit):
    amira, kofi = visit(first, "Amira"), visit(second, "Kofi")
    daily_id, code = amira.post("/api/daily")["id"], amira.post("/api/races")["code"]
    seats = [player.post(f"/api/races/{code}/join")["game"] for player in (amira, kofi)]
    for player in (amira, kofi):
        player.post(f"/api/races/{code}/ready")
    line = winning_line(first.race_deck(code))
    games = [
        Patient(amira, daily_id, winning_line(first.deck_of(daily_id))),
        Patient(kofi, seats[1], line),
        Patient(amira, seats[0], line),
    ]
    return SimpleNamespace(amira=amira, kofi=kofi, code=code, games=games)


def fail_over(cluster, primary, meanwhile):
    replica = cluster.replica_of(primary)
    primary.kill()
    cluster.wait_for_failover(replica)
    meanwhile()
    primary.start()
    cluster.wait_until_whole()


@pytest.mark.timeout(400)
def test_the_daily_a_race_and_the_board_outlive_failovers_and_resharding(
    cluster, site_folder, bots, visit
):
    with ExitStack() as stack:
        first, second = (
            stack.enter_context(Server(site_folder, REDIS_URL=cluster.url)) for _ in range(2)
        )
        crowd, site = bots(first), begin_a_daily_and_a_race(first, second, visit)
        race_slot = slot_of(f"race:{site.code}")
        assert {slot_of(f"game:{game.id}") for game in site.games[1:]} == {race_slot}
        # A game's shard is random, so the first few may miss a primary. The bots go on dealing.
        eventually(lambda: all(each.client.keys("*record:*") for each in cluster.primaries()))

        def play_to(version):
            for game in site.games:
                game.play_to(version)
            crowd.play_on(100)

        def restart_a_worker_and_play():
            second.kill()
            second.start()
            play_to(10)

        play_to(5)
        fail_over(cluster, cluster.nodes[0], restart_a_worker_and_play)  # The one in the URL.

        for version, slot in ((13, race_slot), (16, slot_of(f"game:{site.games[0].id}"))):
            turned_away = cluster.calls_turned_away()
            target = next(each for each in cluster.primaries() if each != cluster.primary_of(slot))
            with ThreadPoolExecutor() as thread:
                with cluster.half_moved(slot, target):
                    playing = thread.submit(play_to, version)
                    eventually(lambda: cluster.calls_turned_away() > turned_away)  # noqa: B023
                playing.result()
        cluster.wait_until_whole()
        play_to(20)
        fail_over(cluster, cluster.primary_of(race_slot), lambda: play_to(25))

        # Each watches a game that is played on the other worker.
        board = site.kofi.connect("/ws/leaderboard/daily")
        race = site.amira.connect(f"/ws/races/{site.code}")
        play_to(999)
        board.until(lambda page: [entry["name"] for entry in page["entries"]] == ["Amira"])
        over = race.until(lambda view: view["phase"] == "over")
        assert [entrant["name"] for entrant in over["entrants"]] == ["Kofi", "Amira"]
        eventually(lambda: len(first.query("SELECT rank FROM games_raceentry")) == 2)
        crowd.audit()
        assert "Traceback" not in first.log + second.log


def test_a_backup_goes_into_a_cluster_and_out_again(cluster, tmp_path, visit, prepared):
    backup = tmp_path / "backup.tar.gz"
    with Server(prepared(tmp_path / "first")) as first:
        site = begin_a_daily_and_a_race(first, first, visit)
        for game in site.games:
            game.play_to(5)
        assert first.run("backup", backup).stderr == ""

    on_cluster = Server(tmp_path / "second", REDIS_URL=cluster.nodes[-1].url)  # A replica.
    assert on_cluster.run("restore", backup).stderr == ""
    with on_cluster:
        for game in site.games:
            game.visitor = visit(on_cluster, cookies=dict(game.visitor.http.cookies))
            game.play_to(999)
        assert site.games[1].visitor.get(f"/api/races/{site.code}")["phase"] == "over"
        practice = site.games[1].visitor.practice()
        practice.play(EASY_LINE[:5])
        assert on_cluster.run("backup", backup).stderr == ""

    for primary in cluster.primaries():
        primary.client.flushall()
    restored = Server(tmp_path / "third", REDIS_URL=cluster.url)
    assert restored.run("restore", backup).stderr == ""
    key = f"game:{practice.id}"
    assert cluster.primary_of(slot_of(key)).client.llen(record_name(key)) == 1 + 5
