"""Our own parsers, given whatever comes: a clear refusal, no crash and no change of state."""

import json
from urllib.parse import quote

import orjson
from hypothesis import example, given, settings
from hypothesis import strategies as st

from games.codes import ALPHABET, parse_code
from games.deals.deck_text import parse_decks
from games.engine.cards import ORDERED_DECK, card_label
from games.engine.deals import parse_deck_code
from games.engine.moves import parse_move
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
good_messages = st.fixed_dictionaries(
    {
        "type": st.sampled_from(["move", "ping"]),
        "version": st.integers(0, 5000),
        "move": st.sampled_from(["draw", "Kh", "6d+7c"]),
    },
    optional={"id": st.integers(0, 10**9)},
).map(json.dumps)


def or_none(parse, text):
    try:
        return parse(text)
    except Refused:
        return None


separators = st.text(" \t\n,;|\u00a0", min_size=1, max_size=3)
spellings = st.sampled_from(
    [str, str.upper, str.lower, lambda card: card.replace("T", "10"), card_label]
)


@given(st.permutations(ORDERED_DECK), st.data())
def test_a_deck_is_read_however_its_cards_are_spelt_and_spaced(deck, data):
    text = "".join(data.draw(spellings)(card) + data.draw(separators) for card in deck)
    assert parse_decks(text) == [tuple(deck)]


@settings(max_examples=300)
@given(st.integers(0, 155), st.integers(0, 5), st.binary(max_size=8) | texts.map(str.encode))
def test_a_damaged_deck_is_whole_or_refused(start, length, damage):
    whole = " ".join(EASY).encode()
    damaged = whole[:start] + damage + whole[start + length :]
    decks = or_none(parse_decks, damaged.decode(errors="replace"))
    if damaged.split() == whole.split():
        assert decks == [EASY]
    assert all(sorted(deck) == sorted(ORDERED_DECK) for deck in decks or ())


@given(
    st.lists(st.text("bdgmwéøшж李م'-", min_size=1, max_size=7), min_size=1, max_size=3), separators
)
def test_a_decent_name_is_kept_without_its_stray_spaces(words, separator):
    space = "".join(filter(str.isspace, separator)) or " "
    assert parse_name(space + space.join(words) + space) == " ".join(words)


@given(st.text(ALPHABET, min_size=6, max_size=6), st.sampled_from([" ", "-", " - ", "\u2013", ""]))
def test_a_code_is_read_in_any_case_and_spacing(code, gap):
    assert parse_code(f" {code[:3].lower()}{gap}{code[3:]}\n", 6) == code


@settings(max_examples=300)
@given(texts)
@example("Noor")
@example("0")
@example("BCD234")
def test_names_and_codes_are_tidy_or_refused(text):
    name, deck = or_none(parse_name, text), or_none(parse_deck_code, f"1{text:0<38}")
    code = or_none(lambda typed: parse_code(typed, 6), text)
    if text in ("Noor", "0", "BCD234"):
        assert (name, bool(deck), code) == (text, True, text if len(text) == 6 else None)
    assert name is None or parse_name(name) == name == name.strip()
    assert deck is None or len(set(deck)) == 52
    assert code is None or parse_code(code, 6) == code


@settings(max_examples=300)
@given(messages | good_messages)
def test_a_message_is_read_if_and_only_if_it_is_a_whole_move_or_ping(text):
    try:
        fields = orjson.loads(text)
    except orjson.JSONDecodeError:
        fields = None
    expected = None
    match fields:
        case {"type": "move", "version": int(version), "move": str(move)} if type(version) is int:
            expected = (parsed := or_none(parse_move, move)) and MoveMessage(version, parsed)
        case {"type": "ping"} if type(fields.get("id")) in (int, type(None)):
            expected = Ping(fields.get("id"))
    assert or_none(parse_message, text) == expected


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
