"""Games that a device played by itself, and which pages are given a whole deck."""

import json
import re
import secrets
from concurrent.futures import ThreadPoolExecutor

import pytest

from games.clock import DAY
from games.engine.game import MAX_MOVES
from tests.support.decks import EASY, EASY_LINE, winning_line
from tests.support.server import Server
from tests.support.stages import best_line, line_with_a_wasted_pass

PATH = "/api/offline-games"


def played(moves=EASY_LINE, **fields):
    log = " ".join(f"1500:{move}" for move in moves)
    deck = {} if "stage" in fields else {"deck": " ".join(EASY)}
    return {"key": secrets.token_hex(8), "log": log, **deck, **fields}


def send(player, game):
    return player.http.post(PATH, json=game, headers=player.csrf).json()


def own_results(server, player, columns):
    where = "player_id IN (SELECT id FROM games_player WHERE name = ? AND tag = ?)"
    me = player.get("/api/me")
    return server.query(f"SELECT {columns} FROM games_result WHERE {where}", me["name"], me["tag"])  # noqa: S608


def test_the_server_works_out_the_result_and_saves_it_once(server, visit):
    player, other = visit(server, "Tunneller"), visit(server, "Other")
    game = played(["draw", "undo", *EASY_LINE], difficulty="hard", score=9999, age_ms=-5)
    with ThreadPoolExecutor() as pool:
        (game_id,) = {answer["id"] for answer in pool.map(send, [player] * 4, [game] * 4)}
    for sender in (player, other):
        assert send(sender, game | {"rules": "thirteens"}) == {"id": game_id}
    columns = "kind, rules, difficulty, score, time_ms, taken_back, ranked"
    assert own_results(server, player, columns) == [
        ("practice", "classic", "hard", 815, 27_000, 1, 0)
    ]
    assert own_results(server, other, "id") == []
    assert player.post(f"/api/games/{game_id}/review")["finding"] == "perfect"


@pytest.mark.parametrize(("days", "saved_days"), [(-3, 0), (3, 3), (10**6, 400)])
def test_a_game_is_dated_neither_ahead_nor_before_a_player_could_last(
    server, visit, days, saved_days
):
    player = visit(server, "Dated")
    send(player, played(age_ms=days * DAY))
    ((age,),) = own_results(server, player, "julianday('now') - julianday(started_at)")
    assert round(age) == saved_days


def test_a_key_cannot_name_a_game_that_the_server_has(server, visit):
    player = visit(server)
    game = player.practice()
    assert send(player, played(key=game.id))["id"] != game.id


def test_todays_deal_is_not_ranked_this_way_and_its_secrets_are_kept(server, visit):
    player = visit(server, "Rehearser")
    deck = server.deck_of(visit(server).post("/api/daily")["id"])
    game = send(player, played(winning_line(deck), deck=" ".join(deck)))["id"]
    assert own_results(server, player, "status, ranked, day") == [("won", 0, None)]
    assert player.get("/api/leaderboard/daily")["you"] is None
    assert visit(server).http.get(f"/api/games/{game}/replay").json()["error"] == "withheld"


def test_stars_come_from_the_stage_that_the_server_has(server, visit):
    player = visit(server)
    send(player, played(best_line(2), stage=2, rules="relaxed"))
    send(player, played(line_with_a_wasted_pass(1), stage=1))
    assert [stage["stars"] for stage in player.get("/api/climb")["stages"][:3]] == [2, 3, 0]


@pytest.mark.parametrize(
    ("game", "error"),
    [
        (played(["Kc"]), "covered"),
        (played(EASY_LINE[:-1]), "not_over"),
        (played([*EASY_LINE, "undo"]), "game_over"),
        (played(EASY_LINE, stage=1), "not_playable"),
        (played(stage=106), "not_found"),
        (played(stage=1, deck=" ".join(EASY)), "malformed"),
        (played(deck=None), "malformed"),
        (played(deck="Ks"), "bad_deck"),
        (played(key="short"), "malformed"),
        (played(owner="somebody"), "forbidden"),
        (played(log="-5:finish"), "malformed"),
        (played(log="5:jump"), "unreadable_move"),
        (played(difficulty="evil"), "bad_option"),
        (played(["draw"] * (MAX_MOVES + 2)), "too_large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_game_is_refused_and_leaves_nothing(server, visit, game, error):
    player = visit(server, "Refused")
    assert send(player, game)["error"] == error
    assert own_results(server, player, "id") == []


def test_the_longest_game_fits_one_request_and_counts_against_the_limit(site_folder, visit):
    longest = [*["draw", "undo"] * (MAX_MOVES // 2), "finish"]
    with Server(site_folder, limits=True) as own:
        player, game = visit(own), played(longest)
        answers = [send(player, each) for each in (game, played(longest), played(), game)]
        assert [answer.get("error") for answer in answers] == [None, None, "rate_limited", None]


def test_only_practice_on_a_deal_that_is_not_withheld_gets_its_deck(server, visit):
    player = visit(server)

    def setup_of(game):
        page = player.page(f"/games/{game}")
        return json.loads(re.search(r'<script id="setup"[^>]*>(.*?)</script>', page)[1])

    practice = player.practice()
    practice.play(["draw", "Ks", "undo"])
    setup = setup_of(practice.id)
    assert (setup["rules"]["deal"]["deck"], setup["state"]["line"]) == (list(EASY), ["draw"])
    daily = player.post("/api/daily")["id"]
    deck = server.deck_of(daily)
    for game in (daily, player.practice(deck).id):
        assert [card for card in deck[28:] if f'"{card}"' in json.dumps(setup_of(game))] == []
