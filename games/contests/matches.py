"""Takes a match from one round to the next. Each round is a race: the rematch of the one before.

The ended round's deadline in the live store sets this going. Any worker can repeat any step.
"""

from dataclasses import replace

from games import limits
from games.live.current import live_store
from games.live.store import Agenda
from games.players.directory import directory
from games.races import lobby, seating
from games.races.aliases import with_aliases
from games.races.racers_games import new_entrant, with_new_games
from games.races.rematch import find_next, present_round, room_after
from games.races.room import COUNTDOWN_MS, MIN_RACERS, Entrant, Room
from games.races.room_codes import room_key
from games.races.room_store import change_room, create_room
from games.races.running import LiveRace, follow_race
from games.refusals import Reason, Refused


async def attend_to_break(race: LiveRace, next_round_at: int) -> None:
    if race.now >= next_round_at or race.room.is_moving_on:
        await _move_on(race.room.code)
    else:
        key = room_key(race.room.code)
        await live_store().schedule(Agenda.DEADLINES, key, next_round_at, race.version)


async def join(code: str, player_id: int) -> str:
    """Seats a player in the lobby, or as soon as possible in a match that is under way.

    It gives the code of the present round.
    """
    summary, now = await present_round(code)
    room = summary.room
    if room.starts_at is not None and (not room.is_last_round or _takes_latecomers(room, now)):
        return await ask_for_next_seat(room.code, player_id)
    await lobby.join(room.code, player_id)
    return room.code


async def ask_for_next_seat(code: str, player_id: int) -> str:
    """Asks for a seat in the next round, or after the last round in the rematch.

    It gives the code of the present round.
    """
    while True:
        room = (await present_round(code))[0].room
        if room.rounds == 1 or room.starts_at is None or room.is_settled:
            await lobby.wait_for_rematch(room.code, player_id)
            return room.code
        if not (await _ask_in_match(room.code, player_id)).is_moving_on:
            return room.code
        # The next round's racers are decided. Open that round, and ask again in its countdown.
        await _move_on(room.code)


async def leave(code: str, player_id: int) -> None:
    """Gives up a seat in the rounds to come. The points already earned stand."""
    _, player_id = await lobby.admit(code, player_id)

    def change(room: Room, _now: int) -> Room:
        seating.require_seats_open(room)
        is_new = room.entrant_of(player_id) and player_id not in room.leaving
        return replace(
            room,
            leaving=(*room.leaving, player_id) if is_new else room.leaving,
            waiting=tuple(each for each in room.waiting if each != player_id),
        )

    await change_room(code, change)


async def hold(code: str, player_id: int, is_held: bool) -> None:
    """Keeps the next round from starting by itself, or lets it."""
    await lobby.require_host(code, player_id)

    def change(room: Room, _now: int) -> Room:
        if room.starts_at is None or room.is_last_round:
            raise Refused(Reason.BAD_OPTION, "There is no next round to hold.")
        if room.is_moving_on and is_held:
            raise Refused(Reason.RACE_STARTED, "The next round is already starting.")
        return replace(room, is_held=is_held)

    await change_room(code, change)


def _takes_latecomers(room: Room, now: int) -> bool:
    return bool(room.past) and now < (room.starts_at or 0)


async def _ask_in_match(code: str, player_id: int) -> Room:
    present, player_id = await lobby.admit(code, player_id)
    entrant = None
    if _takes_latecomers(present, await live_store().now()) and not present.entrant_of(player_id):
        # A trial seating, so that any refusal comes before a game is reserved.
        seating.add_entrant(present, Entrant(player=player_id, game=""))
        await limits.spend(limits.NEW_GAMES_DAILY, player_id)
        entrant = await new_entrant(present, player_id, ready=True)

    def change(room: Room, now: int) -> Room:
        if room.is_moving_on:
            return room
        if room.entrant_of(player_id):
            return replace(room, leaving=tuple(each for each in room.leaving if each != player_id))
        if entrant and _takes_latecomers(room, now):
            return with_aliases(seating.add_entrant(room, entrant))
        return with_aliases(seating.wait_for_rematch(room, player_id))

    return await change_room(code, change)


async def _move_on(code: str) -> None:
    """Opens the next round, already counting down, or ends a match that too few are left in."""

    def decide(room: Room, now: int) -> Room:
        is_due = room.next_round_at is not None and now >= room.next_round_at
        return replace(room, is_moving_on=True) if is_due else room

    last = await change_room(code, decide)
    race = await follow_race(code)
    if race is None or not last.is_moving_on or last.is_settled:
        return
    next_code, following = await find_next(last)
    racers = await _staying(last)
    if following is None and (len(racers) < MIN_RACERS or all(each.pace for each in racers)):
        await change_room(
            code, lambda room, _now: replace(seating.cut_short(room), forfeited=room.leaving)
        )
        return
    while following is None:
        await create_room(await _next_round(race, next_code, racers))
        next_code, following = await find_next(last)
    await change_room(code, lambda room, _now: replace(room, rematch=next_code))


async def _staying(last: Room) -> list[Entrant]:
    """The next round's racers, connected or not: all but those who left, were removed or deleted.

    Two who have merged get one seat.
    """
    racers = [*last.entrants, *(Entrant(player=each) for each in last.waiting)]
    listings = await directory().look_up({each.player for each in racers if each.player})
    staying: dict[object, Entrant] = {}
    for each in racers:
        who = listings[each.player].id if each.player else each.pace
        if who and each.player not in (*last.leaving, *last.removed):
            staying.setdefault(who, each)
    return list(staying.values())[: last.capacity]


async def _next_round(race: LiveRace, code: str, racers: list[Entrant]) -> Room:
    last = race.room
    room = await room_after(last, code, race.now, last.host)
    room = replace(room, past=race.summary().rounds_played)
    for entrant in await with_new_games(room, racers, ready=True):
        room = seating.add_entrant(room, entrant)
    return replace(room, starts_at=await live_store().now() + COUNTDOWN_MS)
