"""What a move and an open game cost the server."""

import asyncio
from contextlib import ExitStack
from functools import partial

from benchmarks.figures import report
from benchmarks.load.players import Meter, a_few_at_a_time, leave, play, seat_players
from benchmarks.load.targets import serving

_SOCKETS = 200
_SECONDS = 3
_ROUNDS = 5


async def cost() -> None:
    """CPU for a move, beside the baseline's: flat out, and at a trickle that shares no batch.

    A shared machine's speed drifts, so the servers take turns and each figure is a median.
    """
    loads = {
        "flat out": (0, False),
        "500 a second": (_SOCKETS / 500, False),
        "flat out, with deals and results": (0, True),
    }
    with ExitStack() as stack:
        targets = ("baseline", "redis", "embedded", "uvicorn")
        servers = {target: stack.enter_context(serving(target)) for target in targets}
        players = {name: await seat_players(server, _SOCKETS) for name, server in servers.items()}
        for load, (pace, whole_games) in loads.items():
            rounds = {target: [] for target in targets}
            for _ in range(_ROUNDS):
                for target, server in servers.items():
                    is_whole = whole_games and not server.is_baseline
                    meter = await play(server, players[target], _SECONDS, pace, is_whole)
                    baseline = meter if server.is_baseline else rounds["baseline"][-1][1]
                    rounds[target].append((meter.cpu_per_move / baseline.cpu_per_move, meter))
                    if is_whole:
                        await asyncio.to_thread(server.wait_until_idle)
            for target, measured in rounds.items():
                shares = sorted(share for share, _ in measured)
                meter = sorted((meter for _, meter in measured), key=lambda m: m.cpu_per_move)[
                    _ROUNDS // 2
                ]
                spread = f"{shares[_ROUNDS // 2]:.2f} ({shares[0]:.2f} to {shares[-1]:.2f})"
                report(f"{target}, {load}", f"{meter}; {spread} of the baseline")
        for seated in players.values():
            await leave(seated)


async def depth() -> None:
    """The same moves, early and late in a game's log."""

    async def shuffle_cards(players, pairs: int) -> Meter:
        meter = Meter(server)

        async def draw_and_undo(player) -> None:
            for move in ("draw", "undo") * pairs:
                await player.move(move)
                meter.latencies.append(0)

        await asyncio.gather(*map(draw_and_undo, players))
        return meter.stop()

    with serving("redis") as server:
        players = await seat_players(server, 1000)
        early = await shuffle_cards(players, 10)
        await shuffle_cards(players, 485)
        late = await shuffle_cards(players, 10)
        for name, meter in (("moves 1 to 20", early), ("moves 991 to 1,010", late)):
            report(f"redis, {name}", f"{1e6 * meter.cpu_per_move:4.0f} µs a move")
        await leave(players)


async def memory() -> None:
    """Waves of 10,000 games, each 30 moves in. Each wave leaves before the next arrives."""

    async def play_a_while(player) -> None:
        for _ in range(30):
            await player.move_for_ever()

    for target, waves in (("redis", 3), ("embedded", 1), ("baseline", 1)):
        with serving(target) as server:
            idle = server.memory_bytes()
            for wave in range(1, waves + 1):
                players = await seat_players(server, 10_000)
                await a_few_at_a_time(partial(play_a_while, player) for player in players)
                full = server.memory_bytes()
                figures = f"{full / 1e6:.0f} MB, {(full - idle) / 1e7:.1f} KB for each open game"
                if target == "redis":
                    stored = server.redis.client.info("memory")["used_memory"] / (10_000 * wave)
                    figures += f"; {stored / 1000:.1f} KB in Redis"
                report(f"{target}, wave {wave}", figures)
                await leave(players)
                await asyncio.to_thread(server.wait_until_idle)
