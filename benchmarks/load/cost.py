"""What a move and an open game cost the server.

A shared machine's speed drifts, so whatever is compared takes turns, and each figure is a median.
"""

import asyncio
import random
from contextlib import AsyncExitStack
from functools import partial
from itertools import chain
from operator import attrgetter
from statistics import median

from benchmarks.figures import report
from benchmarks.load.players import Meter, Player, a_few_at_a_time, leave, play, seat_players
from benchmarks.load.targets import TARGETS, is_baseline, serving, settle
from tests.support.server import Server

_SOCKETS = 200
_SECONDS = 3
_ROUNDS = 9
_OPEN_GAMES = 10_000
_MOVES_IN_A_GAME = 65

_LOADS = {
    "flat out": (0, False, False),
    "500 a second": (_SOCKETS / 500, False, False),
    "whole games, a socket for each": (0, True, False),
    "whole games, on one socket": (0, True, True),
}
"""Seconds between moves, whether games end and begin, and whether they share a socket."""


async def cost() -> None:
    """CPU for a move, beside the baseline's: flat out, and at a trickle that shares few batches."""
    async with AsyncExitStack() as stack:
        servers = {name: await stack.enter_async_context(serving(name)) for name in TARGETS}
        players = {name: await seat_players(server, _SOCKETS) for name, server in servers.items()}
        for load, (pace, whole_games, keeps_socket) in _LOADS.items():
            for player in chain(*players.values()):
                player.keeps_socket = keeps_socket
            if whole_games:
                for name, server in servers.items():
                    await _put_out_of_step(server, players[name])
            rounds: dict[str, list[Meter]] = {name: [] for name in servers}
            for _ in range(_ROUNDS):
                for name, server in servers.items():
                    is_whole = whole_games and not is_baseline(server)
                    meter = await play(server, players[name], _SECONDS, pace, is_whole)
                    if is_whole:  # Results and the shelf catch up afterwards, and that counts.
                        await settle(server)
                        meter.read_cpu()
                    rounds[name].append(meter)
            for name, meters in rounds.items():
                report(f"{name}, {load}", _beside(meters, rounds["baseline"]))
        for seated in players.values():
            await leave(seated)


async def depth() -> None:
    """The same moves, early and late in a game's log."""

    async def draw_and_undo(players: list[Player], moves: int) -> float:
        meter = Meter(server)

        async def keep_moving(player: Player) -> None:
            for move in ("draw", "undo") * (moves // 2):
                await player.move(move)

        await asyncio.gather(*map(keep_moving, players))
        return meter.cpu_seconds() / (moves * len(players))

    async with serving("redis") as server:
        veterans, early, late = await seat_players(server, 500), [], []
        await draw_and_undo(veterans, 950)
        for _ in range(_ROUNDS):
            newcomers = await seat_players(server, len(veterans))
            early.append(await draw_and_undo(newcomers, 20))
            late.append(await draw_and_undo(veterans, 20))
            await leave(newcomers)
        for moves, costs in (("1 to 20", early), ("951 to 1,050", late)):
            report(f"redis, moves {moves}", f"{1e6 * median(costs):4.0f} µs a move")
        await leave(veterans)


async def memory() -> None:
    """Waves of 10,000 games, each 30 moves in. Each wave leaves before the next arrives."""

    async def play_a_while(player: Player) -> None:
        for _ in range(30):
            await player.move_for_ever()

    for name, waves in (("redis", 4), ("sqlite", 1), ("baseline", 1)):
        async with serving(name) as server:
            idle = server.memory_bytes()
            for wave in range(1, waves + 1):
                players = await seat_players(server, _OPEN_GAMES)
                if not is_baseline(server):  # It keeps nothing of a move.
                    await a_few_at_a_time(partial(play_a_while, player) for player in players)
                full = server.memory_bytes()
                each = (full - idle) / _OPEN_GAMES / 1000
                report(f"{name}, wave {wave}", f"{full / 1e6:.0f} MB, {each:.1f} KB an open game")
                await leave(players)
                await settle(server)


async def _put_out_of_step(server: Server, players: list[Player]) -> None:
    """A round is shorter than a game. In step, bots would end all their games in some rounds."""
    if not is_baseline(server):
        chance = random.Random(1)
        await asyncio.gather(
            *(player.play_on(chance.randrange(_MOVES_IN_A_GAME)) for player in players)
        )
        await settle(server)


def _beside(meters: list[Meter], baselines: list[Meter]) -> str:
    typical = sorted(meters, key=attrgetter("cpu_per_move"))[len(meters) // 2]
    shares = [
        meter.cpu_per_move / baseline.cpu_per_move
        for meter, baseline in zip(meters, baselines, strict=True)
    ]
    spread = f"{min(shares):.2f} to {max(shares):.2f}"
    return f"{typical}; {median(shares):.2f} ({spread}) of the baseline"
