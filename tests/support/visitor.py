"""A person without a browser: real HTTP and real sockets, using only the public interface."""

import json
import re

import httpx
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.decks import EASY, EASY_LINE, winning_line


class Socket:
    def __init__(self, connection):
        self.connection = connection
        self.received = []
        self.state = None

    def send(self, message):
        self.connection.send(message if isinstance(message, str | bytes) else json.dumps(message))

    def receive(self):
        message = json.loads(self.connection.recv(timeout=30))
        self.received.append(message)
        self.state = message if message["type"] == "state" else message.get("state") or self.state
        return message

    def until(self, condition):
        while not condition(message := self.receive()):
            pass
        return message

    def move(self, move, version=None):
        version = self.state["version"] if version is None else version
        self.send({"type": "move", "version": version, "move": move})
        return self.receive()

    def play(self, moves):
        for move in moves:
            answer = self.move(move)
            assert answer["type"] == "state", answer
        return self.state

    def close_code(self):
        try:
            while True:
                self.receive()
        except ConnectionClosed as closed:
            return closed.rcvd and closed.rcvd.code

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.connection.close()


class Visitor:
    def __init__(self, server, name=None, **client_options):
        self.server = server
        options = {"base_url": server.url, "verify": False} | client_options
        self.http = httpx.Client(trust_env=False, timeout=30, **options)
        self.sockets = []
        self.http.get("/rules")
        if name:
            self.post("/api/me", name=name)

    def get(self, path):
        response = self.http.get(path)
        assert response.status_code == 200, response.text
        return response.json()

    def page(self, path):
        response = self.http.get(path, follow_redirects=True)
        assert response.status_code == 200, response.text
        return response.text

    def try_post(self, path, **body):
        return self.http.post(path, json=body, headers=self.csrf)

    def post(self, path, **body):
        response = self.try_post(path, **body)
        assert response.status_code == 200, response.text
        return response.json()

    def refusal(self, path, **body):
        response = self.try_post(path, **body)
        assert response.status_code >= 400, response.text
        assert response.json()["message"]
        return response.json()["error"]

    def submit(self, path, **fields):
        return self.http.post(path, data=fields, headers=self.csrf, follow_redirects=True)

    @property
    def origin(self):
        return str(self.http.base_url).rstrip("/")

    @property
    def csrf(self):
        return {"X-CSRFToken": self.http.cookies["csrftoken"], "Origin": self.origin}

    @property
    def cookie(self):
        return "; ".join(f"{cookie.name}={cookie.value}" for cookie in self.http.cookies.jar)

    def connect(self, path, via=None, **options):
        url = (via.url if via else self.origin).replace("http", "ws", 1)
        options = {"origin": via.url if via else self.origin, "max_queue": None} | options
        headers = {"Cookie": self.cookie}
        connection = connect(url + path, additional_headers=headers, proxy=None, **options)
        self.sockets.append(Socket(connection.__enter__()))
        return self.sockets[-1]

    def open_game(self, game_id, **options):
        socket = self.connect(f"/ws/games/{game_id}", **options)
        socket.id = game_id
        assert socket.receive()["type"] == "state", socket.received
        return socket

    def practice(self, deck=EASY, rules="classic"):
        return self.open_game(self.post("/api/games", rules=rules, deck=" ".join(deck))["id"])

    def win_practice(self):
        with self.practice() as game:
            assert game.play(EASY_LINE)["status"] == "won"
        return game

    def daily(self):
        return self.open_game(self.post("/api/daily")["id"])

    def win_daily(self):
        with self.daily() as game:
            game.deck = self.server.deck_of(game.id)
            assert game.play(winning_line(game.deck))["status"] == "won"
        return game

    def make_group(self, *members, name="Family"):
        page = self.submit("/groups", name=name)
        invitation = re.search(r"/join/\w+", page.text)[0]
        for member in members:
            assert "Join the group" in member.page(invitation)
            member.submit(invitation)
        return page.url.path.rsplit("/", 1)[1]

    def close(self):
        for socket in self.sockets:
            socket.connection.close()
        self.http.close()
