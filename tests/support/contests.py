"""Matches and duels in this process, where a test sets the clock."""

import asyncio
import json

from games.contests import queue
from games.contests.duels import find_duel
from games.engine.rules import CLASSIC
from games.live.current import live_store
from games.races import lobby
from games.races.archive import find_race
from games.races.rematch import present_round
from games.web.race_json import describe_race
from tests.support.decks import winning_line
from tests.support.in_process import play, settle


async def room_of(code):
    return (await find_race(code))[0].room


async def shown(code, player=None):
    """The present round, once the work that is due has been done."""
    await settle()
    summary, now = await present_round(code)
    return await describe_race(summary, player and player.id, now)


async def start_match(time, host, *guests, rounds=3, **settings):
    """Returns the match's code, a second into its first round. A classroom's host has no seat."""
    code = (await lobby.open_room(host.id, CLASSIC)).code
    await lobby.configure(code, host.id, rounds=rounds, auto_start=False, **settings)
    for guest in guests:
        await lobby.join(code, guest.id)
        await lobby.set_ready(code, guest.id, True)
    await lobby.start(code, host.id)
    time.advance(5)
    return code


async def finish(code, player, moves=None):
    """Wins the present round, or plays so many moves of the win and finishes."""
    room = (await present_round(code))[0].room
    line = winning_line(room.deck)
    await play(
        room.entrant_of(player.id).game, line if moves is None else [*line[:moves], "finish"]
    )


async def end_round(time, code, *winners, losers=()):
    """The winners clear a second apart, and the losers give up."""
    for player in winners:
        time.advance(1)
        await finish(code, player)
    for player in losers:
        await finish(code, player, 0)
    time.advance(2)
    await settle()


async def next_round(time):
    time.advance(6)
    await settle()
    time.advance(5)


async def seekers():
    header = await live_store().header(queue.KEY)
    return {int(key): each for key, each in json.loads(header)["seekers"].items()} if header else {}


async def start_duels(time, *players):
    """The players all ask at one instant. Returns each one's room code, a second into the duel."""
    asking = [asyncio.create_task(find_duel(player.id)) for player in players]
    while waiting := [p for p, task in zip(players, asking, strict=True) if not task.done()]:
        known = await seekers()
        if all(
            (own := known.get(each.id)) and not own["pairing"] and own["heard_at"] == time.ms
            for each in waiting
        ):
            time.advance(1)
    codes = await asyncio.gather(*asking)
    time.advance(7)
    return codes


async def duel(time, winner, loser):
    code, _ = await start_duels(time, winner, loser)
    await end_round(time, code, winner, losers=[loser])
    return code
