"""What follows the visitor's language, and what never changes with it."""

import json
import re
from html import unescape

import pytest
from django.utils import translation
from websockets.sync.client import connect

from games.engine.moves import parse_move
from games.players.made_up_names import names_in
from games.solver.explanations import stranded
from games.web.wording import words
from tests.support.catalogues import said_in
from tests.support.decks import EASY_LINE


@pytest.fixture
def german(server, visit):
    return visit(server, headers={"Accept-Language": "de-AT, en;q=0.5"})


@pytest.mark.parametrize(
    ("asked", "attributes"),
    [
        ("es-419", 'lang="es" dir="ltr"'),
        ("pt-PT", 'lang="pt-br" dir="ltr"'),
        ("nl, ar;q=0.8, fr;q=0.7", 'lang="ar" dir="rtl"'),
        ("nl", 'lang="en" dir="ltr"'),
        ("../\\;q=x", 'lang="en" dir="ltr"'),
    ],
)
def test_a_page_and_its_errors_follow_the_browser(server, visit, asked, attributes):
    for path in ("/", "/nowhere", "/embed"):
        answer = visit(server).http.get(path, headers={"Accept-Language": asked})
        assert f"<html {attributes}" in answer.text


def test_a_refusal_keeps_its_code_over_http_and_on_a_socket(server, german):
    game, empty = german.practice(), said_in("de", "There is no move to take back.")
    body = {"version": 0, "moves": ["undo"]}
    answer = german.http.post(f"/api/games/{game.id}/moves", json=body, headers=german.csrf).json()
    assert (answer["error"], answer["message"]) == ("nothing_to_undo", empty)
    large = german.http.post("/api/me", content=b" " * 70_000, headers=german.csrf).json()
    assert (large["error"], "65.536" in large["message"]) == ("too_large", True)

    url, cookie = f"ws{server.url[4:]}/ws/games/{game.id}", german.cookie
    for language, headers in (
        ("de", {"Cookie": cookie, "Accept-Language": "de"}),
        ("ja", {"Cookie": f"{cookie}; django_language=ja", "Accept-Language": "de"}),
    ):
        with connect(url, additional_headers=headers, proxy=None) as socket:
            socket.recv(timeout=30)
            socket.send(json.dumps({"type": "move", "version": 0, "move": "undo"}))
            message = json.loads(socket.recv(timeout=30))["message"]
        assert message == said_in(language, "There is no move to take back.")
    assert game.move("undo")["message"] == "There is no move to take back."


def test_a_made_up_name_is_the_same_for_everyone_and_a_csv_keeps_its_header(server, german, visit):
    name, english = german.post("/api/me")["name"], visit(server)
    assert name in names_in("de")
    code = german.post("/api/races")["code"]
    assert english.get(f"/api/races/{code}")["entrants"][0]["name"] == name
    first_lines = {
        each.http.get("/api/leaderboard/daily.csv").text.splitlines()[0]
        for each in (german, english)
    }
    assert len(first_lines) == 1


def test_dates_times_and_notation(german):
    assert "Montag, 5. Januar 2026" in german.page("/daily/2026-01-05")
    game = german.win_practice()
    assert re.search(r"\b0:\d\d,\d\b", german.page(f"/games/{game.id}/result"))
    frames = german.get(f"/api/games/{game.id}/replay")["frames"]
    assert [frame["move"] for frame in frames[1:]] == EASY_LINE


@pytest.mark.parametrize(("language", "comma"), [("en", ", "), ("ja", "、"), ("ar", "، ")])
def test_cards_are_listed_with_the_languages_own_comma(language, comma):
    with translation.override(language):
        sentence = words(stranded(parse_move("draw"), ("7s", "7h", "7d")))
    assert f"7♠{comma}7♥" in re.sub("[\u2068\u2069]", "", sentence)


def test_a_shared_link_is_previewed_in_its_senders_language(server, german, visit):
    result = german.page(f"/games/{german.win_daily().id}/result")
    share = unescape(re.search(r'data-share="([^"]+)', result)[1])
    assert said_in("de", "Nothing taken back") in share
    challenge = german.post(f"/api/games/{german.win_practice().id}/challenge")["url"]
    for link in (share.split()[-1], challenge):
        page = unescape(visit(server).page(link))
        assert '<html lang="en"' in page
        assert f'og:site_name" content="{said_in("de", "Pyramid Solitaire")}"' in page
        previews = [
            re.findall(r'og:(?:title|description)" content="(.*)"', unescape(each.page(link)))
            for each in (german, visit(server))
        ]
        assert previews[0] == previews[1] != []


def test_a_page_carries_only_the_words_of_its_own_scripts(german):
    table = german.page(f"/games/{german.practice().id}")
    assert said_in("de", "The stock is empty.") in table
    assert said_in("de", "Join the rematch") not in table
    assert said_in("fr", "The stock is empty.") not in table
    script = german.http.get(re.search(r'"([^"]+/joined.js)"', table)[1]).text
    assert "The stock is empty." not in table + script


@pytest.mark.parametrize(
    ("form", "origin", "then"),
    [
        ({"language": "fr", "next": "/climb"}, None, ("/climb", "fr")),
        ({"language": "fr", "next": "//elsewhere.test"}, None, ("/", "fr")),
        ({"language": "xx"}, None, ("/", None)),
        ({"language": "fr"}, "http://elsewhere.test", (None, None)),
    ],
)
def test_only_this_site_can_pick_a_language_and_only_one_that_it_has(german, form, origin, then):
    headers = {"Origin": origin or german.server.url}
    answer = german.http.post("/language", data=form, headers=headers)
    assert (answer.headers.get("Location"), answer.cookies.get("django_language")) == then
