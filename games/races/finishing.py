"""Ends, archives and clears away races. Any worker does it, whether or not anyone is connected."""

import asyncio
from dataclasses import replace

from games.clock import HOUR
from games.live.current import live_store
from games.live.store import Agenda
from games.play.live_game import LiveGame
from games.play.loading import load_live_game
from games.play.results import save_result
from games.play.terms import game_key
from games.races.archive import archive_race
from games.races.ranking import LAST_CALL_MS, Phase, is_half_cleared, is_held_up
from games.races.room import Entrant
from games.races.room_codes import room_key
from games.races.room_store import change_room
from games.races.running import LiveRace, follow_race
from games.runtime.tasks import run_job

_CHECK_EVERY_MS = 2000
_KEPT_LIVE_MS = HOUR


async def attend_to_deadline(race: LiveRace) -> None:
    room, now = race.room, race.now
    if room.starts_at is None:
        await (_clear_away(race) if now >= room.expires_at else _look_again(race, room.expires_at))
    elif room.ended:
        if room.archived:  # If it is not, it falls due again when the lease runs out.
            await _clear_away(race)
    elif race.phase is Phase.OVER or room.stopped_at:
        await _end(race)
    elif await _is_past_last_call(race):
        await stop_race(race)
    else:
        await _look_again(race, min(now + _CHECK_EVERY_MS, room.starts_at + room.limit_ms))


async def attend_to_result(code: str) -> None:
    store, key = live_store(), room_key(code)
    race = await follow_race(code)
    if race and race.room.is_settled:
        await asyncio.gather(*map(_try_to_save, race.room.people))
        await archive_race(race.summary())
        await store.schedule(Agenda.DEADLINES, key, race.now + _KEPT_LIVE_MS)
        # After a restore an archived room comes here again, and may be cleared away meanwhile.
        if not race.room.archived:
            await change_room(code, lambda room, _now: replace(room, archived=True))
    await store.schedule(Agenda.RESULTS, key, None)


async def stop_race(race: LiveRace) -> None:
    """Ends a race that would have gone on."""
    # The stop is noted before the games close. Otherwise the ghosts would see that every person had
    # finished, and play out the rest of their logs.
    await change_room(
        race.room.code, lambda room, now: replace(room, stopped_at=room.stopped_at or now)
    )
    await _end(race)


async def close_game(entrant: Entrant) -> None:
    if stored := await load_live_game(entrant.game or ""):
        await LiveGame(stored).close()


async def _end(race: LiveRace) -> None:
    # The games close first, so that no move can change the standings of a race that has ended.
    await asyncio.gather(*map(close_game, race.room.people))
    await change_room(
        race.room.code, lambda room, now: replace(room, ended=True, ended_at=room.ended_at or now)
    )


async def _is_past_last_call(race: LiveRace) -> bool:
    """Starts the last call when it is due, or calls it off if a held-up race has moved again."""
    room, games, last_call_at = race.room, race.games, None
    if games and (
        is_half_cleared(room, games)
        or is_held_up(room, games, race.attendance.connected, race.idle_ms)
    ):
        last_call_at = race.room.last_call_at or race.now + LAST_CALL_MS
    if last_call_at != race.room.last_call_at:
        await change_room(
            race.room.code, lambda room, _now: replace(room, last_call_at=last_call_at)
        )
    return last_call_at is not None and race.now >= last_call_at


async def _look_again(race: LiveRace, at: int) -> None:
    # A lobby may have started since it was read. The version check keeps that nearer deadline.
    version = race.version if race.phase is Phase.LOBBY else None
    await live_store().schedule(Agenda.DEADLINES, room_key(race.room.code), at, version)


async def _clear_away(race: LiveRace) -> None:
    store, key = live_store(), room_key(race.room.code)
    await store.delete(key, race.version)
    if await store.header(key) is None:
        for entrant in race.room.people:
            if race.room.starts_at is None or await _try_to_save(entrant):
                await store.delete(game_key(entrant.game or ""))


async def _try_to_save(entrant: Entrant) -> bool:
    """A result that cannot be written stays on its own agenda, and holds up nobody else's."""

    async def save() -> None:
        if stored := await load_live_game(entrant.game or ""):
            await save_result(stored)

    return await run_job(Agenda.RESULTS.value, save(), record=game_key(entrant.game or ""))
