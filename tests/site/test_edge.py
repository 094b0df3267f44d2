import asyncio
import json
import socket

from games import limits
from pyramid_site.edge import Edge
from tests.support.processes import eventually


async def empty_body():
    return {"type": "http.request"}


def test_a_request_is_carried_out_whole_even_if_its_client_goes(server, visit):
    player = visit(server)
    path = f"/api/games/{player.practice().id}"
    body = json.dumps({"version": 0, "moves": ["draw", "undo"] * 50})
    headers = player.csrf | {"Host": player.origin[7:], "Cookie": player.cookie}
    lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    with socket.create_connection(("127.0.0.1", server.port)) as client:
        head = f"POST {path}/moves HTTP/1.1\r\n{lines}Content-Length: {len(body)}\r\n\r\n"
        client.sendall((head + body).encode())
    assert eventually(lambda: player.get(path)["state"]["version"] == 100)


async def test_requests_past_the_limit_wait_their_turn(worker, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_AT_ONCE", 2)
    inside, most = set(), []

    async def application(scope, receive, send):
        inside.add(id(scope))
        await asyncio.sleep(0)
        most.append(len(inside))
        inside.remove(id(scope))

    edge = Edge(application, worker)
    await asyncio.gather(
        *(edge({"type": "http", "headers": []}, empty_body, None) for _ in range(5))
    )
    assert (len(most), max(most)) == (5, 2)


async def test_one_address_cannot_take_every_turn(worker, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_AT_ONCE", 3)
    monkeypatch.setattr(limits, "REQUESTS_PER_ADDRESS", 2)
    begun = []

    async def application(scope, receive, send):
        begun.append(scope["client"][0])
        await asyncio.sleep(0)

    edge, clients = Edge(application, worker), [*(f"2001:db8::{n}" for n in range(5)), "192.0.2.1"]
    scopes = ({"type": "http", "headers": [], "client": (each, 1)} for each in clients)
    await asyncio.gather(*(edge(scope, empty_body, None) for scope in scopes))
    assert (begun.index("192.0.2.1"), len(begun)) == (2, 6)


async def test_a_rush_starts_a_few_at_a_time_in_turns_and_those_that_wait_make_room(worker):
    begun, all_begun = [], asyncio.Event()
    clients = ["192.0.2.1"] * 12 + ["192.0.2.2"] * 6 + ["192.0.2.3"]

    async def application(scope, receive, send):
        begun.append(scope["client"][0][-1])
        if len(begun) == len(clients):
            all_begun.set()
        await all_begun.wait()

    edge = Edge(application, worker)
    scopes = ({"type": "http", "headers": [], "client": (each, 1)} for each in clients)
    async with asyncio.timeout(60):
        await asyncio.gather(*(edge(scope, empty_body, None) for scope in scopes))
    assert "".join(begun[:9]) == "111122223"
