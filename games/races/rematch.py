"""The one race that follows another, with the same group and a running count of wins."""

from contextlib import suppress
from dataclasses import replace
from itertools import chain, count

from games import limits
from games.codes import derived_code
from games.deals.shelf import parse_difficulty, shelf
from games.engine.rules import CLASSIC, CORE_RULE_SETS
from games.races import lobby
from games.races import room as rooms
from games.races.archive import find_archived_race, find_race
from games.races.attending import note_visit
from games.races.hiding import as_shown
from games.races.racers_games import new_entrant
from games.races.ranking import Phase
from games.races.room import Room
from games.races.room_store import change_room, create_room, read_room
from games.races.room_text import CODE_LENGTH
from games.races.summary import Summary
from games.refusals import Reason, Refused
from games.solver.difficulty import LEVELS

_LONGEST_RUN = 100


async def rematch(
    code: str, player_id: int, *, take_seat: bool = True, to_latest: bool = False
) -> str:
    summary, now = await find_race(code)
    if summary.phase is not Phase.OVER:
        raise Refused(Reason.NOT_OVER, "A rematch can begin when this race is over.")
    next_code = await _open_next(summary, player_id, now)
    # An archived race has no live room to tell, and a late or removed asker still gets to watch.
    with suppress(Refused):
        await change_room(code, lambda room, _now: replace(room, rematch=next_code))
    if to_latest:
        next_code = (await latest_race(summary.room)).code
    if take_seat:
        try:
            await lobby.join(next_code, player_id)
        except Refused as refusal:
            if refusal.reason not in (Reason.RACE_STARTED, Reason.FULL, Reason.FORBIDDEN):
                raise
    return next_code


async def latest_race(room: Room) -> Room:
    """The last in a run of rematches, which may be this one."""
    for _ in range(_LONGEST_RUN):
        _, following = await _find_next(room)
        if following is None:
            break
        room = following
    return room


async def _open_next(summary: Summary, player_id: int, now: int) -> str:
    while True:
        code, following = await _find_next(summary.room)
        if following:
            return code
        await limits.spend(limits.NEW_ROOMS, player_id)
        room = await _next_room(await as_shown(summary), code, now, player_id)
        await note_visit(room, room.host)  # So that nobody stands in before they can arrive.
        await create_room(room)


async def _find_next(previous: Room) -> tuple[str, Room | None]:
    """Everyone who asks derives the same code, so there is one next race without any lock."""
    derived = (derived_code("rematch", f"{previous.code} {n}", CODE_LENGTH) for n in count())
    for code in chain(filter(None, [previous.rematch]), derived):
        room = await _room_named(code)
        if room is None or room.previous == previous.code:
            break
    return code, room


async def _room_named(code: str) -> Room | None:
    if stored := await read_room(code):
        return stored.room
    archived = await find_archived_race(code)
    return archived.room if archived else None


async def _next_room(summary: Summary, code: str, now: int, asker: int) -> Room:
    last = summary.room
    # A challenge can be on a rule set that races do not use.
    rules = next((core for core in CORE_RULE_SETS if core.id == last.rules), CLASSIC)
    level = parse_difficulty(rules, last.difficulty if last.difficulty in LEVELS else None)
    deck, line = await shelf().take(asker, rules, level)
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
    here = summary.attendance.connected | (summary.attendance.present & {last.host})
    for entrant in last.entrants:
        if entrant.pace:
            room = rooms.seat(room, entrant, now)
        elif entrant.is_person and entrant.player in here:
            room = rooms.seat(room, await new_entrant(room, entrant.player), now)
    for player in last.waiting:
        if player in summary.attendance.present and len(room.entrants) < rooms.MAX_RACERS:
            room = rooms.seat(room, await new_entrant(room, player), now)
    return room
