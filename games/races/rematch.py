"""The one race that follows another, with the same group and a running count of wins."""

from contextlib import suppress
from dataclasses import replace
from itertools import count

from games import limits
from games.codes import derived_code
from games.deals.shelf import parse_difficulty, shelf
from games.engine.rules import CLASSIC, CORE_RULE_SETS
from games.models import ArchivedRace
from games.races import lobby
from games.races import room as rooms
from games.races.archive import find_race
from games.races.racers_games import new_entrant
from games.races.ranking import Phase
from games.races.room import Room
from games.races.room_store import change_room, create_room, read_room
from games.races.room_text import CODE_LENGTH, parse_room
from games.races.summary import Summary
from games.refusals import Reason, Refused
from games.runtime.sql import sql
from games.solver.difficulty import LEVELS


async def rematch(code: str, player_id: int, *, take_seat: bool = True) -> str:
    summary, now = await find_race(code)
    if summary.phase is not Phase.OVER:
        raise Refused(Reason.NOT_OVER, "A rematch can begin when this race is over.")
    next_code = await _open_next(summary, player_id, now)
    # An archived race has no live room to tell, and a late or removed asker still gets to watch.
    with suppress(Refused):
        await change_room(code, lambda room, _now: replace(room, rematch=next_code))
    if take_seat:
        try:
            await lobby.join(next_code, player_id)
        except Refused as refusal:
            if refusal.reason not in (Reason.RACE_STARTED, Reason.FULL, Reason.FORBIDDEN):
                raise
    return next_code


async def _open_next(summary: Summary, player_id: int, now: int) -> str:
    # Everyone who asks derives the same code, so there is one next race without any lock.
    previous = summary.room.code
    for collisions in count():
        code = derived_code("rematch", f"{previous} {collisions}", CODE_LENGTH)
        room = await _room_named(code)
        if room is None:
            await limits.spend(limits.NEW_ROOMS, player_id)
            await create_room(await _next_room(summary, code, now))
            room = await _room_named(code)
        if room and room.previous == previous:
            break
    return code


async def _room_named(code: str) -> Room | None:
    if stored := await read_room(code):
        return stored.room
    archived = await sql(ArchivedRace.objects.filter(code=code).first)()
    return parse_room(archived.room) if archived else None


async def _next_room(summary: Summary, code: str, now: int) -> Room:
    last = summary.room
    # A challenge can be on a rule set that races do not use.
    rules = next((core for core in CORE_RULE_SETS if core.id == last.rules), CLASSIC)
    level = parse_difficulty(rules, last.difficulty if last.difficulty in LEVELS else None)
    deck, line = await shelf().take(rules, level)
    room = Room(
        code=code,
        host=last.host,
        created_at=now,
        rules=rules.id,
        difficulty=level,
        deck=deck,
        line=line,
        limit_ms=last.limit_ms,
        auto_start=last.auto_start,
        removed=last.removed,
        wins=summary.wins,
        previous=last.code,
    )
    # Those still here keep their seats, so that the two quickest cannot start without them.
    for entrant in last.entrants:
        if entrant.pace:
            room = rooms.seat(room, entrant, now)
        elif entrant.is_person and entrant.player in summary.attendance.connected:
            room = rooms.seat(room, await new_entrant(room, entrant.player), now)
    return room
