"""Replays and downloads of any length cost the worker a part at a time."""

import asyncio
import json
import zlib

import pytest
from django.test import RequestFactory

from games import limits
from games.engine.game import MAX_MOVES
from games.engine.rules import RELAXED
from games.live.store import Entry
from games.models import Result
from games.play.practice import start_practice
from games.play.terms import game_key
from games.refusals import Refused
from games.runtime.sql import sql
from games.web.long_answers import long_json_response
from tests.support.decks import EASY, EASY_LINE
from tests.support.in_process import (
    IN_PROCESS,
    new_player,
    play,
    post_json,
    rows,
    settle,
    signed_in,
)

pytestmark = IN_PROCESS

ONE_PASS = ["draw"] * 24 + ["recycle"]


async def body_of(response):
    return b"".join([part async for part in response])


async def longest_game(store, player):
    """A finished game of Relaxed in which no move was taken back."""
    terms = await start_practice(player.id, RELAXED, EASY)
    key, header = game_key(terms.id), await store.header(game_key(terms.id))
    log = [Entry(terms.started_at, move) for move in ONE_PASS * (MAX_MOVES // len(ONE_PASS))]
    await store.delete(key)
    await store.create(key, header, terms.closes_at, log)
    await play(terms.id, ["finish"])
    return f"/api/games/{terms.id}"


async def test_the_longest_game_has_a_replay_and_a_review(store):
    client = signed_in(player := await new_player())
    path = await longest_game(store, player)

    replay = await client.get(f"{path}/replay", headers={"Accept-Encoding": "gzip, br"})
    one_file = zlib.decompressobj(wbits=31)
    frames = json.loads(one_file.decompress(await body_of(replay)))["frames"]
    assert [frame["state"]["version"] for frame in frames] == list(range(MAX_MOVES + 2))

    review = (await post_json(client, f"{path}/review")).json()
    states = [frame["state"] for frame in review["line"]]
    assert (review["finding"], states[-1]["status"]) == ("still_winnable", "won")
    assert [each["version"] - MAX_MOVES for each in states] == list(range(len(states)))


async def test_a_game_begun_from_another_counts_for_as_many_as_it_is_long(store):
    client = signed_in(player := await new_player())
    path = await longest_game(store, player)

    async def counted(version):
        names = [f"{rate.name}:{player.id}" for rate in (limits.NEW_GAMES, limits.NEW_GAMES_DAILY)]
        before = [len(await store.holders(name)) for name in names]
        answer = await post_json(client, f"{path}/again", version=version)
        after = [len(await store.holders(name)) for name in names]
        return answer.status_code, after[0] - before[0], after[1] - before[1]

    answers = [await counted(version) for version in (99, 4999, 4999, 4999)]
    assert answers == [(200, 1, 1), (200, 50, 50), (200, 50, 50), (429, 0, 0)]


async def test_a_long_answer_is_made_as_it_is_read_and_holds_one_of_a_few_places(monkeypatch):
    monkeypatch.setattr(limits, "LONG_ANSWERS_EACH", 1)
    made = []

    def answer(asker, length=1000):
        items = (made.append(number) or "x" * 1000 for number in range(length))
        return long_json_response(RequestFactory().get("/"), asker, lambda: {"items": items})

    unread = await answer("a")
    await asyncio.sleep(0.05)
    assert len(made) <= limits.LONG_ANSWER_BYTES / 1000
    with pytest.raises(Refused, match="earlier downloads"):
        await answer("a")
    assert json.loads((await answer("a", length=0)).content) == {"items": []}
    for response in (await answer("b"), unread):
        assert len(json.loads(await body_of(response))["items"]) == 1000
    await body_of(await answer("a"))


async def test_a_players_data_comes_whole_in_parts_and_only_so_often(time):
    client = signed_in(player := await new_player())
    await play((await start_practice(player.id, RELAXED, EASY)).id, EASY_LINE)
    await settle()
    (result,) = await rows(Result.objects.values())
    long = {"id": None, "log": "1:draw " * 2000}
    copies = [Result(**result | long | {"game_id": str(number)}) for number in range(25)]
    await sql(Result.objects.bulk_create)(copies)

    download = await client.get("/me/data")
    assert (download.streaming, "attachment" in download["Content-Disposition"]) == (True, True)
    results = json.loads(await body_of(download))["results"]
    assert [each["game_id"] for each in results] == [result["game_id"], *map(str, range(25))]
    assert ("id" in results[0], results[0]["started_at"]) == (False, "2026-03-02T12:00:00Z")

    await limits.spend(limits.EXPORTS, player.id, limits.EXPORTS.times - 1)
    assert (await client.get("/me/data")).status_code == 429
    assert (await signed_in(await new_player()).get("/me/data")).status_code == 200
