"""What an earlier release stored opens whole, and can be played on."""

import json
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from games.live.on_redis.store import RedisStore
from games.live.store import Agenda, Append
from games.play.terms import game_key, parse_header
from games.races.room_codes import room_key
from games.races.room_text import parse_room
from tests.support.decks import EASY, EASY_LINE
from tests.support.processes import eventually
from tests.support.redis_server import RedisServer
from tests.support.server import Server
from tests.upgrades.snapshot import SECRET
from tests.upgrades.test_released_api import as_released

HERE = Path(__file__).parent


@pytest.fixture(params=sorted(HERE.glob("format-*.json")), ids=lambda path: path.stem)
def fixture(request):
    return json.loads(request.param.read_text())


def test_a_site_opens_its_old_data_and_plays_on(fixture, tmp_path, visit):
    old = fixture["embedded"]
    (tmp_path / "site").mkdir()
    for name, statements in (("site", old["sql"]), ("live", old["live"])):
        with closing(sqlite3.connect(tmp_path / f"site/{name}.sqlite3")) as database:
            database.executescript("\n".join(statements))
    command = sys.executable, HERE / "at_the_time.py", str(old["now"]), "serve"
    with Server(tmp_path / "site", command=command, PYRAMID_SECRET_KEY=SECRET) as server:
        amira = visit(server, cookies={"sessionid": old["session"]})
        assert amira.post("/api/daily")["id"] == old["daily"]["id"]
        assert amira.get("/api/leaderboard/all")["you"]["score"] == old["daily"]["score"]
        assert (
            amira.get(f"/api/games/{old['daily']['id']}/replay")["frames"][-1]["state"]["status"]
            == "won"
        )
        assert "Family" in amira.page("/groups")

        practice = amira.open_game(old["practice"]["id"])
        assert practice.state.items() >= old["practice"]["state"].items()
        assert practice.play(EASY_LINE[5:])["score"] == 815

        if paused := old.get("paused"):
            answer = amira.get(f"/api/games/{paused['id']}")
            assert as_released(answer, paused["answer"]) == paused["answer"]
            assert amira.open_game(paused["id"]).play(["resume", *EASY_LINE[1:]])["score"] == 815

        if endgame := old.get("endgame"):
            assert amira.open_game(endgame["id"]).play(endgame["line"])["status"] == "won"
            assert "Stage cleared!" in amira.page(f"/games/{endgame['id']}/result")
            assert [stage["stars"] for stage in amira.get("/api/climb")["stages"][:3]] == [3, 2, 0]

        race = amira.get(f"/api/races/{old['race']['code']}")
        assert amira.open_game(race["game"]).play(old["race"]["line"])["status"] == "won"
        assert amira.get(f"/api/races/{old['past_race']}")["entrants"][0]["name"] == "Kofi"

        if duel := old.get("duel"):
            assert amira.get("/api/me")["rating"] == duel["rating"]
            assert amira.get(f"/api/races/{duel['code']}")["duel"]["changes"][0]["change"]
            match = f"/api/races/{old['match']}"
            amira.post(f"{match}/hold", held=False)
            following = eventually(lambda: amira.get(match)["rematch"])
            leader = amira.get(f"/api/races/{following}")["match"]["table"][0]
            assert (leader["name"], leader["points"]) == ("Sam", 2)
        else:
            assert amira.get("/api/me")["rating"] is None
        assert old["past_race"] in [each["code"] for each in amira.get("/api/me/races")["races"]]

        newcomer = visit(server)
        assert server.deck_of(newcomer.submit(old["deal_link"]).url.path.rsplit("/", 1)[1]) == EASY
        assert newcomer.submit(f"/challenge/{old['challenge']}").url.path.startswith("/race/")
        phone = visit(server)
        phone.submit("/me/restore", code=old["recovery_code"])
        assert phone.get("/api/me")["name"] == "Amira"


async def test_redis_reads_and_extends_its_old_records(fixture, tmp_path, worker):
    """Apart from the test above, because Redis's clock cannot be set back."""
    old = fixture["redis"]
    with RedisServer(tmp_path) as redis:
        for key, items in old["live"]["lists"].items():
            redis.client.rpush(key, *items)
        for key, scores in old["live"]["sets"].items():
            redis.client.zadd(key, scores)
        store = RedisStore(redis.url)
        game, race = game_key(old["practice"]["id"]), room_key(old["race"]["code"])
        _, tails = await store.read({game: 0, race: 0})
        assert parse_header(tails[game].header).terms.cards == EASY
        assert [entry.text for entry in tails[game].entries] == EASY_LINE[:5]
        assert [each.seat for each in parse_room(tails[race].header).people] == [1, 2]
        assert {game, race} <= set(await store.scheduled(Agenda.DEADLINES))
        assert await store.append(Append(game, 5, EASY_LINE[5]))
        await store.close()
