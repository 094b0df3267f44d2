import json
import re
from concurrent.futures import ThreadPoolExecutor

from tests.support.decks import winning_line
from tests.support.processes import eventually
from tests.support.redis_server import RedisServer
from tests.support.server import Server


def at_once(action, items):
    with ThreadPoolExecutor(len(items)) as threads:
        return list(threads.map(action, items))


def new_race(host):
    code = host.post("/api/races")["code"]
    return code, f"/api/races/{code}"


def dealt(game):
    game.until(lambda state: state["status"] == "playing")
    return game


def test_a_race_from_lobby_to_rematch(each_server, visit):
    host, guest, watcher = (
        visit(each_server, "Host"),
        visit(each_server, "Guest"),
        visit(each_server),
    )
    code, path = new_race(host)
    view = watcher.connect(f"/ws/races/{code}")
    assert host.post(f"{path}/ready")["phase"] == "lobby"
    assert watcher.get(path)["game"] is None
    games = [player.open_game(player.post(f"{path}/join")["game"]) for player in (host, guest)]
    assert guest.post(f"{path}/ready")["phase"] == "countdown"
    assert games[0].move("draw")["error"] == "not_started"
    assert (games[0].state["status"], games[0].state["pyramid"]) == ("waiting", [None] * 28)
    assert watcher.refusal(f"{path}/join") == "race_started"

    assert dealt(games[0]).state == dealt(games[1]).state
    score = games[1].play(winning_line(each_server.race_deck(code)))["score"]
    race = view.until(lambda race: race["entrants"][0]["status"] == "won")
    assert (race["phase"], host.refusal(f"{path}/rematch")) == ("running", "not_over")
    games[0].move("finish")
    race = view.until(lambda race: race["phase"] == "over")
    standings = [(each["rank"], each["name"], each["score"]) for each in race["entrants"]]
    assert standings == [(1, "Guest", score), (2, "Host", 0)]
    assert not re.search(r"\b[A2-9TJQK][cdhs]\b", json.dumps(view.received))
    assert watcher.get(f"/api/games/{games[1].id}/replay")["frames"][-1]["state"]["status"] == "won"

    (following,) = set(at_once(lambda p: p.post(f"{path}/rematch")["code"], [host, guest, watcher]))
    wins = {each["name"]: each["wins"] for each in host.get(f"/api/races/{following}")["entrants"]}
    assert (len(wins), wins["Guest"], wins["Host"]) == (3, 1, 0)
    view.until(lambda race: race["rematch"] == following)


def test_an_open_stock_race_shows_its_stock_card_only_from_the_start(server, visit):
    host = visit(server)
    code, path = new_race(host)
    view, game = host.connect(f"/ws/races/{code}"), host.open_game(host.get(path)["game"])
    host.post(f"{path}/configure", rules="open-stock", difficulty="medium")
    host.post(f"{path}/rival", pace="swift")
    countdown = host.post(f"{path}/ready")
    deck = server.race_deck(code)
    early = [countdown, host.get(f"/api/games/{game.id}"), game.move("draw"), *game.received]
    assert early[2]["error"] == "not_started"
    assert dealt(game).state["stock_top"] == deck[28]

    game.play(["finish"])
    race = view.until(lambda race: race["phase"] == "over")
    assert not re.search(r"\b[A2-9TJQK][cdhs]\b", json.dumps(early + view.received))
    rival = race["entrants"][0]
    # A rival may give up. Only a clear is worth all seven of Open Stock's rows.
    ending = "won" if rival["score"] > 1150 else "finished"
    assert (rival["kind"], rival["status"], rival["score"] > 0) == ("computer", ending, True)
    following = host.get(f"/api/races/{host.post(f'{path}/rematch')['code']}")
    assert (following["rules"], following["difficulty"]) == ("open-stock", "medium")


def test_a_crowd_joining_readying_and_finishing_at_once_gives_one_race(each_server, visit):
    host, *crowd = [visit(each_server, f"Racer {number}") for number in range(44)]
    code, path = new_race(host)
    answers = at_once(lambda player: player.try_post(f"{path}/join"), crowd)
    assert sorted(answer.json().get("error", "") for answer in answers) == [""] * 39 + ["full"] * 4
    racers = [
        host,
        *(player for player, answer in zip(crowd, answers, strict=True) if answer.is_success),
    ]

    races = at_once(lambda player: player.post(f"{path}/ready"), racers)
    assert len({race["starts_at"] for race in races} - {None}) == 1
    games = [player.open_game(race["game"]) for player, race in zip(racers, races, strict=True)]
    line = winning_line(each_server.race_deck(code))
    at_once(lambda game: (game if game.state["stock"] else dealt(game)).play(line), games)

    race = host.get(path)
    times = [entrant["time_ms"] for entrant in race["entrants"]]
    assert (race["phase"], times) == ("over", sorted(times))
    assert [entrant["rank"] for entrant in race["entrants"]] == [times.index(t) + 1 for t in times]
    count = "SELECT count(*) FROM games_result WHERE race = ?"
    eventually(lambda: each_server.query(count, code) == [(40,)])


def test_the_host_runs_the_lobby(server, visit):
    teacher, keen, eager, slow, rude = (visit(server, name) for name in "TKESR")
    code, path = new_race(teacher)
    teacher.post(f"{path}/leave", keep_hosting=True)
    seats = [pupil.post(f"{path}/join")["seat"] for pupil in (keen, eager, slow, rude)]
    assert keen.refusal(f"{path}/remove", seat=seats[3]) == "forbidden"
    teacher.post(f"{path}/remove", seat=seats[3])
    assert rude.refusal(f"{path}/join") == "forbidden"
    assert teacher.refusal(f"{path}/configure", rules="strict") == "bad_option"
    assert teacher.refusal(f"{path}/configure", minutes=0) == "bad_option"
    teacher.post(f"{path}/configure", rules="relaxed", difficulty="hard", minutes=3)
    assert teacher.refusal(f"{path}/start") == "too_few_racers"
    for pupil in (keen, eager):
        pupil.post(f"{path}/ready")
    race = teacher.post(f"{path}/start")
    assert (race["rules"], race["difficulty"], race["limit_ms"]) == ("relaxed", "hard", 180_000)
    assert ([each["name"] for each in race["entrants"]], race["game"]) == (["K", "E"], None)
    assert winning_line(server.race_deck(code), "relaxed")


def test_the_lobby_shows_who_is_connected_and_a_preview_takes_no_seat(each_server, visit):
    host, watcher = visit(each_server), visit(each_server)
    code, path = new_race(host)
    assert code in watcher.page(f"/race?code={code[:3].lower()} - {code[3:]}")
    view = watcher.connect(f"/ws/races/{code}")
    assert [entrant["connected"] for entrant in view.receive()["entrants"]] == [False]
    with host.connect(f"/ws/races/{code}"):
        view.until(lambda race: race["entrants"][0]["connected"])
    view.until(lambda race: not race["entrants"][0]["connected"])
    assert host.get(path)["entrants"][0]["host"]


def test_an_open_lobby_shows_a_new_name_and_a_hidden_one(each_server, visit):
    host = visit(each_server, "Before")
    view = visit(each_server).connect(f"/ws/races/{new_race(host)[0]}?compact=1")
    assert view.receive()["entrants"][0]["name"] == "Before"
    tag = host.post("/api/me", name="After")["tag"]
    view.until(lambda race: race["entrants"][0]["name"] == "After")
    assert each_server.run("hide", f"After #{tag}").returncode == 0
    view.until(lambda race: race["entrants"][0]["name"] == "Hidden name")


def test_a_racers_socket_is_told_when_the_host_ends_the_race(each_server, visit):
    teacher, pupil = visit(each_server), visit(each_server)
    _, path = new_race(teacher)
    teacher.post(f"{path}/leave", keep_hosting=True)
    game = pupil.open_game(pupil.post(f"{path}/join")["game"])
    pupil.post(f"{path}/ready")
    teacher.post(f"{path}/rival", pace="stroll")
    teacher.post(f"{path}/start")
    dealt(game)
    teacher.post(f"{path}/end")
    assert game.receive()["status"] == "finished"


def test_racers_on_two_servers_share_a_room(tmp_path, site_folder, visit):
    with (
        RedisServer(tmp_path / "redis") as redis,
        Server(site_folder, REDIS_URL=redis.url) as first,
        Server(site_folder, REDIS_URL=redis.url) as second,
        redis.client.pubsub() as broadcasts,
    ):
        broadcasts.psubscribe("pyramid:0:*")
        here, there = visit(first, "Here"), visit(second, "There")
        code, path = new_race(here)
        view = there.connect(f"/ws/races/{code}?compact=1")
        games = [player.open_game(player.post(f"{path}/join")["game"]) for player in (here, there)]
        for player in (here, there):
            player.post(f"{path}/ready")
        view.until(lambda race: race["phase"] == "running")
        score = dealt(games[0]).play(winning_line(first.race_deck(code)))["score"]
        progress = view.until(lambda m: m["type"] == "progress" and m["standings"][0][2] == "won")
        assert progress["standings"][0][:4] == [1, 1, "won", score]
        eventually(lambda: code in str(broadcasts.get_message()))
