"""Our own parsers, given whatever comes: a clear refusal, no crash and no change of state."""

import json
from contextlib import suppress
from urllib.parse import quote

from hypothesis import given, settings
from hypothesis import strategies as st

from games.codes import parse_code
from games.deals.deck_text import parse_decks
from games.engine.cards import ORDERED_DECK
from games.engine.deals import parse_deck_code
from games.players.names import parse_name
from games.refusals import Refused
from games.web.sockets.messages import MoveMessage, Ping, parse_message
from tests.support.decks import EASY

texts = st.text(max_size=40) | st.sampled_from(
    ["\0", "draw", "Kh", "classic", "2026-01-01", "9" * 30]
)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=6,
)
FIELDS = "type version move moves id name rules deck difficulty day seat pace minutes again".split()
bodies = st.dictionaries(st.sampled_from(FIELDS), values, max_size=4).map(json.dumps) | texts
# Never at the game's version, so none of these may change it.
moves = st.fixed_dictionaries({"type": st.just("move"), "version": st.integers(1), "move": values})
messages = bodies | moves.map(json.dumps)


@settings(max_examples=300)
@given(st.integers(0, 155), st.integers(0, 5), st.binary(max_size=8) | texts.map(str.encode))
def test_a_damaged_deck_is_whole_or_refused(start, length, damage):
    data = " ".join(EASY).encode()
    with suppress(Refused):
        for deck in parse_decks(
            (data[:start] + damage + data[start + length :]).decode(errors="replace")
        ):
            assert sorted(deck) == sorted(ORDERED_DECK)


@settings(max_examples=300)
@given(texts)
def test_names_and_codes_are_tidy_or_refused(text):
    with suppress(Refused):
        name = parse_name(text)
        assert parse_name(name) == name == name.strip()
    with suppress(Refused):
        assert len(set(parse_deck_code(f"1{text:0<38}"))) == 52
    code = parse_code(text, 6)
    assert code is None or parse_code(code, 6) == code


@settings(max_examples=300)
@given(messages)
def test_a_message_is_one_of_the_closed_set_or_refused(text):
    with suppress(Refused):
        assert isinstance(parse_message(text), MoveMessage | Ping)


def test_a_socket_refuses_whatever_comes_and_keeps_its_game(server, visit):
    game = visit(server).practice()
    before = game.state

    @settings(max_examples=300)
    @given(messages | st.binary(max_size=30))
    def fuzz(message):
        game.send(message)
        answer = game.receive()
        assert (answer["type"], answer["state"]) == ("refused", before)

    fuzz()


def test_no_request_gets_a_500_or_changes_a_game(server, visit):
    player = visit(server)
    game, code = player.practice(), player.post("/api/races")["code"]
    actions = ("join", "ready", "remove", "rival", "configure", "rematch")
    posts = [
        "me",
        "games",
        "daily",
        "races",
        "embed/games",
        f"games/{game.id}/moves",
        f"games/{game.id}/again",
    ]
    posts += [f"races/{code}/{action}" for action in actions]
    gets = """/race/{} /race?code={} /games/{} /daily/{} /daily?month={} /deal/classic/{} /join/{}
        /groups/{} /challenge/{} /leaderboard?day={} /leaderboard?page={} /leaderboard?group={}
        /leaderboard?board={} /embed?rules={} /me/restore?code={} /static/{}""".split()
    forms = ["/deck", "/me", "/me/restore", "/groups", "/play"]
    form_fields = ("deck", "name", "code", "replaces")

    @settings(max_examples=250)
    @given(st.sampled_from(posts), bodies, st.sampled_from(gets), st.sampled_from(forms), texts)
    def fuzz(post, body, get, form, text):
        answer = player.http.post(f"/api/{post}", content=body, headers=player.csrf)
        assert answer.is_success or (answer.status_code < 500 and answer.json()["message"])
        assert player.http.get(get.format(quote(text, safe=""))).status_code < 500
        assert player.submit(form, **dict.fromkeys(form_fields, text)).status_code < 500

    fuzz()
    assert player.get(f"/api/games/{game.id}")["state"] == game.state


def test_a_form_in_another_charset_cannot_smuggle_in_broken_text(server, visit):
    player = visit(server)
    body = '--b\r\nContent-Disposition: form-data; name="name"\r\n\r\n+2AA-\r\n--b--\r\n'
    headers = player.csrf | {"Content-Type": "multipart/form-data; boundary=b; charset=utf-7"}
    player.http.post("/me", content=body, headers=headers)
    assert player.get("/api/me")["name"] == "+2AA-"
