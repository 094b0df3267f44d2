"""Requests that no page sends get an answer, and cost little, on either server."""

import http.client
import unicodedata

import pytest

from games import limits
from games.codes import parse_code
from games.deals import deck_text
from games.players.names import parse_name
from games.refusals import Refused
from tests.support.decks import EASY

MULTIPART = {"Content-Type": "multipart/form-data; boundary=b"}
FORM = b'--b\r\nContent-Disposition: form-data; name="name"\r\n\r\nNoor\r\n--b--\r\n'
HANDSHAKE = {
    "Upgrade": "websocket",
    "Connection": "Upgrade",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "c2l4dGVlbiBieXRlcyBvZg==",
}
ODD_TYPES = ("charset*=bogus''%ff", "a*=idna''%ff", "charset*=utf-8''%00", 'a="' + ";" * 9000)
REQUESTS = [
    (400, "/api/me", MULTIPART, FORM),
    (400, "/api/embed/games", MULTIPART, FORM),
    (303, "/me", {"Content-Type": 'multipart/form-data; charset=x; boundary="b"'}, FORM),
    (400, "/me", MULTIPART, FORM.replace(b'name="name"', b"name*=bogus''%ff")),
    (413, "/me", MULTIPART, FORM.replace(b"Noor", b"N" * limits.MULTIPART_BYTES)),
    *((200, "/api/me", {"Content-Type": f"text/plain; {odd}"}, b"{}") for odd in ODD_TYPES),
    (200, "/rules", {"Daphne-Root-Path": "\xff"}, None),
    (413, "/embed?" + "a&" * 2000, {}, None),
]


@pytest.mark.parametrize("kind", ["redis", "uvicorn"])
def test_an_odd_request_is_no_error_of_the_servers(shared_server, visit, kind):
    player = visit(server := shared_server(kind), "Odd")

    def status(path, headers, body):
        connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
        headers = headers | player.csrf | {"Cookie": player.cookie}
        connection.request("POST" if body else "GET", path, body, headers)
        try:
            return connection.getresponse().status
        finally:
            connection.close()

    assert [status(*request) for _, *request in REQUESTS] == [each[0] for each in REQUESTS]
    if kind != "uvicorn":
        odd = HANDSHAKE | {"Sec-WebSocket-Protocol": "\xff"}
        assert status("/ws/leaderboard/daily", odd, None) == 101


@pytest.mark.parametrize("mark", ["\u0301\u0316", "\u0f73", "\uff9e\u0301"])
@pytest.mark.parametrize("length", [900, 16_000])
def test_no_long_run_of_marks_is_normalised(monkeypatch, mark, length):
    """That takes quadratic time: seconds, for what fits in a request."""
    lengths, normalize, typed = [0], unicodedata.normalize, "a" + mark * length
    monkeypatch.setattr(
        unicodedata,
        "normalize",
        lambda form, text: lengths.append(len(text)) or normalize(form, text),
    )
    for parse in (parse_name, deck_text.parse_deck):
        with pytest.raises(Refused):
            parse(typed)
    assert parse_code(typed, 6) is None
    assert max(lengths) < 100


def test_a_deck_is_measured_before_it_is_read_and_as_it_would_be_read():
    deck = " ".join(EASY)
    assert deck_text.parse_deck(deck.ljust(deck_text.MAX_CHARACTERS)) == EASY
    for text in (deck.ljust(deck_text.MAX_CHARACTERS + 1), f"{deck} # " + "\ufdfa" * 500):
        with pytest.raises(Refused, match="at most"):
            deck_text.parse_deck(text)


def test_a_name_typed_in_separate_letters_and_accents_is_measured_once_composed():
    name = "\u1f82" * 24
    assert parse_name(" " * 1000 + unicodedata.normalize("NFD", name)) == name
