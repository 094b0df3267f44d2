import pytest

from tests.support.decks import EASY, EASY_LINE, game_of, hinted_line, trap, winning_line
from tests.support.processes import eventually


def test_a_player_is_made_by_the_first_post_and_by_no_get(server, visit):
    player = visit(server)
    for path in ("/", "/daily", "/leaderboard", "/me", "/race", "/embed", "/daily/2026-01-05"):
        player.page(path)
    assert list(player.http.cookies) == ["csrftoken"]
    generated = player.post("/api/me")["name"]
    assert len(generated.split()) == 2
    assert player.refusal("/api/me", name=" ") == "bad_name"
    assert player.get("/api/me")["name"] == generated
    assert player.post("/api/me", name=" Zoë ")["name"] == "Zoë"


def test_a_post_needs_the_csrf_token_and_our_own_origin(server, visit):
    player = visit(server)
    for headers in ({}, player.csrf | {"Origin": "http://other.example"}):
        response = player.http.post("/api/daily", headers=headers)
        assert (response.status_code, response.json()["error"]) == (403, "forbidden")


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "error"),
    [
        ("POST", "/api/games", b"{", 400, "malformed"),
        ("POST", "/api/games", b'{"rules": "poker"}', 400, "bad_option"),
        ("POST", "/api/games", b'{"difficulty": "brutal"}', 400, "bad_option"),
        ("POST", "/api/games", b'{"deck": "Ah Ah"}', 400, "bad_deck"),
        ("POST", "/api/games", b" " * 70_000, 413, "too_large"),
        ("POST", "/api/daily", b'{"day": "2999-01-01"}', 400, "bad_date"),
        ("GET", "/api/daily", b"", 405, "wrong_method"),
        ("GET", "/api/games/unknown", b"", 404, "not_found"),
        ("GET", "/api/races/BCDFGH", b"", 404, "not_found"),
        ("GET", "/api/nothing", b"", 404, "not_found"),
        ("GET", "/api/leaderboard/yearly", b"", 400, "bad_option"),
        ("GET", "/api/leaderboard/daily?page=0", b"", 400, "bad_option"),
        ("GET", "/api/leaderboard/daily?page=999", b"", 400, "bad_option"),
        ("GET", "/api/leaderboard/daily?day=soon", b"", 400, "bad_date"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_request_gets_a_code_and_a_message(server, visit, method, path, body, status, error):
    player = visit(server)
    response = player.http.request(method, path, content=body, headers=player.csrf)
    assert (response.status_code, response.json()["error"]) == (status, error)
    assert response.json()["message"].endswith(".")


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("/games/bcdfghjkmnpqrstv", "does not have this game"),
        ("/race/BCDFGH", "Create a race"),
        ("/race/hello", "6 letters and digits"),
        ("/challenge/gone", "no such challenge"),
        ("/nowhere", "Start screen"),
        ("/admin/", "nothing at this address"),
        ("/admin/login/", "nothing at this address"),
        ("/metrics", "nothing at this address"),
    ],
)
def test_an_unknown_address_gets_a_helpful_page(server, visit, path, words):
    response = visit(server).http.get(path)
    assert (response.status_code, words in response.text) == (404, True)


def test_only_the_embed_can_be_framed(server, visit):
    player = visit(server)
    for path in (
        "/",
        "/daily",
        "/leaderboard",
        f"/games/{player.practice().id}",
        "/nowhere",
        "/embed",
    ):
        headers = player.http.get(path).headers
        policy = headers["Content-Security-Policy"]
        assert "default-src 'self'" in policy
        assert "unsafe" not in policy
        assert (
            ("frame-ancestors 'none'" in policy)
            == ("X-Frame-Options" in headers)
            == (path != "/embed")
        )


def test_posted_moves_pass_the_same_checks_as_the_socket(each_server, visit):
    player = visit(each_server)
    path = f"/api/games/{player.practice().id}/moves"
    refusal = player.try_post(path, version=0, moves=["Ks", "Kc", "draw"]).json()
    assert (refusal["error"], refusal["state"]["version"]) == ("covered", 1)
    assert player.refusal(path, version=0, moves=["Ks"]) == "stale"
    assert player.refusal(path, version=1, moves=["draw"] * 101) == "too_large"
    assert player.post(path, version=1, moves=EASY_LINE[1:])["state"]["score"] == 815


def test_an_embed_token_is_good_for_its_one_game_and_nothing_else(server, visit):
    player = visit(server)
    first, second = (player.http.post("/api/embed/games").json() for _ in range(2))
    assert "sessionid" not in player.http.cookies

    def move(game_id, token):
        path, body = f"/api/embed/games/{game_id}/moves", {"version": 0, "moves": ["draw"]}
        return player.http.post(path, json=body, headers={"X-Game-Token": token}).status_code

    assert move(second["id"], first["token"]) == move(player.practice().id, first["token"]) == 403
    assert move(first["id"], first["token"]) == 200


def test_an_embed_deals_a_game_again_only_for_the_holder_of_its_token(server, visit):
    player = visit(server)
    first, second = (player.http.post("/api/embed/games").json() for _ in range(2))

    def again(game_id, token):
        headers = {"X-Game-Token": token}
        return player.http.post("/api/embed/games", json={"again": game_id}, headers=headers)

    assert again(first["id"], first["token"]).json()["state"] == first["state"]
    for game_id in (second["id"], player.post("/api/daily")["id"]):
        assert again(game_id, first["token"]).json()["error"] == "forbidden"


def test_the_open_dailys_link_is_withheld_however_its_deal_was_reached(server, visit):
    player = visit(server)
    daily = player.win_daily()
    for game in (daily, player.practice(daily.deck)):
        assert player.http.get(f"/api/games/{game.id}/link").json()["error"] == "withheld"


def test_a_review_is_of_the_line_that_was_played_last(server, visit):
    player = visit(server)
    game = player.practice(trap())
    first_try = hinted_line(trap())
    best = game.play(first_try)["score"]
    game.play(["restart", "draw", "finish"])
    assert player.post(f"/api/games/{game.id}/review")["version"] >= len(first_try)
    for page in ("result", "review"):
        text = player.page(f"/games/{game.id}/{page}")
        assert (f"<b>{best}</b>" in text, "best try counts" in text) == (True, True)
    assert f"{best} in " in player.page(player.post(f"/api/games/{game.id}/challenge")["url"])


@pytest.mark.parametrize(
    ("scores", "then", "is_explained"),
    [(True, [], False), (True, ["draw", "undo"], True), (False, ["draw"], True)],
)
def test_a_result_says_when_its_figures_are_from_an_earlier_moment(
    server, visit, scores, then, is_explained
):
    player = visit(server)
    game = player.practice(trap())
    game.play([*(hinted_line(trap())[:1] if scores else []), *then, "finish"])
    assert ("best try counts" in player.page(f"/games/{game.id}/result")) == is_explained


def test_a_daily_is_shared_as_its_best_try(server, visit):
    player = visit(server)
    game = player.daily()
    score = game.play(winning_line(server.deck_of(game.id))[:-1])["score"]
    game.play(["restart", "finish"])
    assert f"\n{score} points\nNothing taken back" in player.page(f"/games/{game.id}/result")


@pytest.mark.parametrize(
    "rules", ["classic", "relaxed", "thirteens", "open-stock", "strict", "draw-three"]
)
def test_the_coach_wins_a_default_deal_and_that_sets_no_best(server, visit, rules):
    player = visit(server)
    game = player.open_game(player.post("/api/games", rules=rules)["id"])
    while game.state["status"] == "playing":
        game.play([player.post(f"/api/games/{game.id}/coach")["move"]])
    assert game.state["status"] == "won"
    assert "Had help, so no best score" in player.page(f"/games/{game.id}/result")
    assert 'id="best">–<' in player.page(f"/games/{game.id}")


@pytest.mark.parametrize(
    ("asked", "dealt"),
    [(None, "easy"), ("winnable", "easy"), ("hard", "hard"), ("random", "random")],
)
def test_open_stock_is_dealt_at_a_level(server, visit, asked, dealt):
    game_id = visit(server).post("/api/games", rules="open-stock", difficulty=asked)["id"]
    assert server.live_header(f"game:{game_id}")["difficulty"] == dealt


def test_the_coach_leads_back_to_the_last_winnable_position(server, visit):
    player = visit(server)
    game = player.practice(trap())
    game.play(hinted_line(trap()))
    coach = f"/api/games/{game.id}/coach"
    game.play(["undo"] * (player.post(coach)["undos"] - 1))
    assert player.post(coach)["winnable"] is False
    game.play(["undo"])
    assert player.post(coach)["winnable"] is True


def test_a_review_leads_to_a_new_try_from_the_turning_point(server, visit):
    player, friend = visit(server), visit(server)
    game = player.practice(trap())
    game.play([*hinted_line(trap()), "finish"])
    review = friend.post(f"/api/games/{game.id}/review")
    retry = friend.open_game(
        friend.post(f"/api/games/{game.id}/again", version=review["version"])["id"]
    )
    assert retry.play([frame["move"] for frame in review["line"][1:]])["status"] == "won"
    helped = "SELECT helped FROM games_result WHERE game_id = ?"
    assert eventually(lambda: server.query(helped, retry.id)) == [(True,)]


def test_a_deal_link_gives_the_same_deal_under_the_same_rules(server, visit):
    player, friend = visit(server), visit(server)
    url = player.get(f"/api/games/{player.practice(rules='thirteens').id}/link")["url"]
    assert "Try this deal" in friend.page(url)
    game = friend.open_game(friend.submit(url).url.path.rsplit("/", 1)[1])
    assert server.deck_of(game.id) == EASY
    assert game.play(EASY_LINE)["score"] == game_of(EASY, "thirteens", EASY_LINE).score


def test_a_game_finished_while_still_winnable_is_reviewed_with_its_line(server, visit):
    player = visit(server)
    game = player.practice()
    game.play(["Ks", "finish"])
    review = player.post(f"/api/games/{game.id}/review")
    assert (review["finding"], review["version"]) == ("still_winnable", 1)
    assert review["line"][-1]["state"]["score"] == 815
