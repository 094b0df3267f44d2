"""The one race that follows another, with the same group and a running count of wins."""

from contextlib import suppress
from dataclasses import replace
from itertools import chain, count

from games import limits
from games.codes import derived_code
from games.deals.shelf import shelf
from games.engine.rules import CLASSIC, CORE_RULE_SETS
from games.races import lobby, seating
from games.races.archive import find_archived_race, find_race
from games.races.attending import note_visit
from games.races.hiding import as_shown
from games.races.racers_games import with_new_games
from games.races.ranking import Phase
from games.races.room import Entrant, Room
from games.races.room_codes import CODE_LENGTH
from games.races.room_store import change_room, create_room, read_room
from games.races.summary import Summary
from games.refusals import Reason, Refused
from games.solver.difficulty import LEVELS, parse_difficulty

_LONGEST_RUN = 100


async def rematch(
    code: str, player_id: int, *, take_seat: bool = True, to_latest: bool = False
) -> str:
    summary, now = await find_race(code)
    if summary.phase is not Phase.OVER:
        raise Refused(Reason.NOT_OVER, "A rematch can begin when this race is over.")
    if not (summary.is_match_over or summary.room.next_round):
        raise Refused(Reason.NOT_OVER, "This match is not over. Its next round starts by itself.")
    next_code = await _open_next(summary, player_id, now)
    # This fails for an archived race, which has no live room to note the rematch in.
    with suppress(Refused):
        await change_room(code, lambda room, _now: replace(room, rematch=next_code))
    if to_latest:
        next_code = (await latest_race(summary.room)).code
    if take_seat:  # An asker who is too late or not welcome still gets the code, and can watch.
        try:
            await lobby.join(next_code, player_id)
        except Refused as refusal:
            if refusal.reason not in (Reason.RACE_STARTED, Reason.FULL, Reason.FORBIDDEN):
                raise
    return next_code


async def present_round(code: str) -> tuple[Summary, int]:
    """The round that a match has reached, from the code of any, and the time."""
    summary, now = await find_race(code)
    while summary.room.next_round:
        summary, now = await find_race(summary.room.next_round)
    return summary, now


async def latest_race(room: Room) -> Room:
    """The last in a run of rematches, which may be this one."""
    for _ in range(_LONGEST_RUN):
        _, following = await find_next(room)
        if following is None:
            break
        room = following
    return room


async def _open_next(summary: Summary, player_id: int, now: int) -> str:
    while True:
        code, following = await find_next(summary.room)
        if following:
            return code
        await limits.spend(limits.NEW_ROOMS, player_id)
        room = await _next_room(await as_shown(summary), code, now, player_id)
        await note_visit(room, room.host)  # So that nobody stands in before the host can arrive.
        await create_room(room)


async def find_next(previous: Room) -> tuple[str, Room | None]:
    """The code of the race that follows this one, and its room if that has been opened.

    Everyone who asks derives the same code, so there is one next race without any lock.
    """
    derived = (derived_code("rematch", f"{previous.code} {n}", CODE_LENGTH) for n in count())
    for code in chain(filter(None, [previous.rematch]), derived):
        room = await room_named(code)
        if room is None or room.previous == previous.code:
            break
    return code, room


async def room_named(code: str) -> Room | None:
    """The room with this code, whether it is live or archived."""
    if stored := await read_room(code):
        return stored.room
    archived = await find_archived_race(code)
    return archived.room if archived else None


async def room_after(last: Room, code: str, now: int, asker: int) -> Room:
    """An empty room with the same settings and a new deal."""
    # A challenge can be on a rule set that races do not use.
    rules = next((core for core in CORE_RULE_SETS if core.id == last.rules), CLASSIC)
    level = parse_difficulty(rules, last.difficulty if last.difficulty in LEVELS else None)
    return Room(
        code=code,
        host=last.host,
        created_at=now,
        rules=rules.id,
        difficulty=level,
        deck=await shelf().take(asker, rules, level),
        limit_ms=last.limit_ms,
        auto_start=last.auto_start,
        removed=last.removed,
        wins=last.wins,
        previous=last.code,
        rounds=last.full_rounds,
        classroom=last.classroom,
        locked=last.locked,
        aliases=last.aliases,
    )


async def _next_room(summary: Summary, code: str, now: int, asker: int) -> Room:
    last, attendance = summary.room, summary.attendance
    room = replace(await room_after(last, code, now, asker), wins=summary.wins)
    # Those still here keep their seats, so that the two quickest cannot start without them.
    here = (attendance.connected | (attendance.present & {last.host})) - {*last.removed}
    racers = [
        each for each in last.entrants if each.pace or (each.is_person and each.player in here)
    ]
    racers += [Entrant(player=each) for each in last.waiting if each in attendance.present]
    for entrant in await with_new_games(room, racers[: room.capacity], ready=False):
        room = seating.seat(room, entrant, now)
    return room
