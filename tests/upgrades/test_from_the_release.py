"""The released code makes a site, and this code takes it over: in place, and from a backup."""

import re
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from tests.support.decks import EASY, EASY_LINE, game_of, hinted_line, trap, winning_line
from tests.support.postgres import Postgres
from tests.support.processes import eventually
from tests.support.redis_server import RedisServer
from tests.support.server import Server
from tests.upgrades.snapshot import start_race
from tests.upgrades.test_released_api import as_released

# Its best score is taken back, so format 1 counts it for less than format 2 would.
TAKEN_BACK = ["Ks", "4d+9d", "restart", "draw", "undo", "Ks", "finish"]


def play_a_little_of_everything(server, visit):
    site = SimpleNamespace(amira=visit(server, "Amira"), kofi=visit(server, "Kofi"))
    amira, kofi = site.amira, site.kofi
    site.group = amira.make_group(kofi)
    site.daily, site.open_daily = amira.daily(), kofi.daily()
    site.daily.deck = server.deck_of(site.daily.id)
    site.daily.play(["draw", "draw", "restart", *winning_line(site.daily.deck)])
    site.open_daily.play(winning_line(site.daily.deck)[:7])
    site.practice, site.stuck, site.given_up = (amira.practice(d) for d in (EASY, trap(), EASY))
    site.practice.play(EASY_LINE[:5])
    amira.post(f"/api/games/{site.practice.id}/coach")
    site.stuck.play(hinted_line(trap()))
    site.given_up.play(TAKEN_BACK)
    site.embed = amira.post("/api/embed/games")
    site.challenge = kofi.post(f"/api/games/{kofi.win_practice().id}/challenge")["code"]

    site.past, games, line = start_race(server, amira, kofi)
    games[1].play(line)
    games[0].play(["finish"])
    eventually(lambda: server.live_header(f"race:{site.past}")["recorded"])
    site.running, site.racing, site.line = start_race(server, amira, kofi)
    site.racing[0].play(site.line[:10])
    site.racing[1].play(site.line)
    site.lobby = kofi.post("/api/races", rules="relaxed")["code"]
    site.seat = amira.post(f"/api/races/{site.lobby}/join")["game"]
    kofi.post(f"/api/races/{site.lobby}/rival", pace="stroll")
    site.recovery = re.search(r'data-copy="([\w-]+)"', amira.submit("/me/recovery").text)[1]

    site.paths = [f"/api/leaderboard/{board}" for board in ("daily", "all", "streaks")]
    site.paths += [f"/api/leaderboard/week?group={site.group}", "/api/me"]
    site.paths += [f"/api/games/{game.id}/replay" for game in (site.daily, site.given_up)]
    site.races = [f"/api/races/{code}" for code in (site.past, site.running, site.lobby)]
    site.answers = answers_of(amira, site)
    return site


def answers_of(player, site):
    answers = {path: player.get(path) for path in site.paths + site.races}
    for race in map(answers.get, site.races):  # These depend on the moment.
        for field in ("now", "last_call_at", "hosting", "actions"):
            del race[field]
        for entrant in race["entrants"]:
            del entrant["connected"], entrant["host"]
            if entrant["kind"] == "computer":  # Its name is wording, which is not public.
                del entrant["name"]
    return answers


def play_on(server, visit, site):
    amira, kofi = (visit(server, cookies=p.http.cookies) for p in (site.amira, site.kofi))
    # First, before anything has read its room.
    racing = amira.open_game(site.racing[0].id)
    assert racing.state.items() >= site.racing[0].state.items()
    for path, answer in answers_of(amira, site).items():
        assert as_released(answer, site.answers[path]) == site.answers[path], path

    assert racing.play(site.line[10:])["status"] == "won"
    ranks = "SELECT race_id, rank FROM games_raceentry JOIN games_player p ON p.id = player_id"
    expected = sorted([(site.past, 2), (site.running, 2)])
    eventually(lambda: sorted(server.query(f"{ranks} WHERE name = 'Amira'")) == expected)
    hosted = {each["code"]: each["hosted"] for each in amira.get("/api/me/races")["races"]}
    assert hosted == {site.past: True, site.running: True}
    rematch = amira.post(f"/api/races/{site.past}/rematch")["code"]
    wins = {
        each["name"]: each["wins"] for each in kofi.post(f"/api/races/{rematch}/join")["entrants"]
    }
    assert wins == {"Amira": 0, "Kofi": 1}

    seated = amira.open_game(site.seat)
    for player in (amira, kofi):
        player.post(f"/api/races/{site.lobby}/ready")
    seated.until(lambda state: state["status"] == "playing")
    assert seated.play(winning_line(server.race_deck(site.lobby), "relaxed"))["status"] == "won"

    assert kofi.daily().play(winning_line(site.daily.deck)[7:])["status"] == "won"
    eventually(lambda: kofi.get(f"/api/leaderboard/daily?group={site.group}")["total"] == 2)
    # Kofi has the same score with nothing taken back, but this day goes by time.
    for board, taken_back in (("daily", 2), ("all", 0)):
        entries = kofi.get(f"/api/leaderboard/{board}")["entries"]
        assert [(each["name"], each["taken_back"]) for each in entries] == [
            ("Amira", taken_back),
            ("Kofi", 0),
        ]
    assert amira.open_game(site.practice.id).play(EASY_LINE[5:])["score"] == 815
    assert "Had help" in amira.page(f"/games/{site.practice.id}/result")
    won = amira.open_game(site.stuck.id).play(["restart", *winning_line(trap())])
    assert won["score"] == game_of(trap(), moves=winning_line(trap())).score
    for page in ("result", "review"):
        assert "<b>5</b>" in amira.page(f"/games/{site.given_up.id}/{page}")
    figures = "SELECT format, score, undos, taken_back FROM games_result WHERE game_id = ?"
    assert server.query(figures, site.given_up.id) == [(1, 5, 2, 3)]
    moves = {
        "json": {"version": 0, "moves": ["draw"]},
        "headers": {"X-Game-Token": site.embed["token"]},
    }
    assert amira.http.post(f"/api/embed/games/{site.embed['id']}/moves", **moves).is_success

    ghost_race = amira.submit(f"/challenge/{site.challenge}").url.path
    assert "Kofi" in [
        each["name"] for each in amira.get(f"/api/races/{ghost_race[-6:]}")["entrants"]
    ]
    phone = visit(server)
    phone.submit("/me/restore", code=site.recovery)
    assert phone.get("/api/me")["name"] == "Amira"
    assert "Traceback" not in server.log


@pytest.mark.timeout(600)
@pytest.mark.parametrize("stores", ["sqlite", "redis and postgresql"])
def test_a_released_site_and_its_backup_open_whole_and_play_on(
    released_server, tmp_path, visit, stores
):
    with ExitStack() as stack:
        postgres = stack.enter_context(Postgres()) if stores != "sqlite" else None

        def new_stores(name):
            if postgres is None:
                return {}
            redis = stack.enter_context(RedisServer(tmp_path / f"{name}-redis"))
            return {"REDIS_URL": redis.url, "DATABASE_URL": postgres.new_database()}

        urls, backup = new_stores("site"), tmp_path / "backup.tar.gz"
        with released_server(tmp_path / "site", **urls) as old:
            site = play_a_little_of_everything(old, visit)
            assert old.live_header(f"race:{site.running}")["format"] == 1
            assert old.run("backup", backup).returncode == 0

        with Server(tmp_path / "site", **urls) as upgraded:
            play_on(upgraded, visit, site)

        restored = Server(tmp_path / "restored", **new_stores("restored"))
        restored.run(
            "migrate"
        )  # As on a site that was started once before anyone thought to restore.
        assert restored.run("restore", backup).stderr == ""
        with restored:
            play_on(restored, visit, site)
