"""What players do with a room before its race: make it, join it, get ready, run it."""

from collections.abc import Callable
from dataclasses import replace

from games import limits
from games.clock import MINUTE
from games.codes import random_code, random_id
from games.deals.shelf import parse_difficulty, shelf
from games.engine.rules import CORE_RULE_SETS, RULE_SETS, RuleSet
from games.live.current import live_store
from games.live.presence import attendance, note_present
from games.models import Kind, Player, RaceResult
from games.play.terms import Terms, game_key, terms_header
from games.races import room as rooms
from games.races.archive import archived_race
from games.races.closing import end_race
from games.races.live_race import LiveRace
from games.races.records import CODE_LENGTH, LOBBY_LIFETIME_MS, change_room, create_room, read_room
from games.races.room import Entrant, Pace, Room
from games.refusals import Reason, Refused
from games.runtime.sql import sql
from games.solver.difficulty import Difficulty

LIMIT_MINUTES = range(1, 61)


async def open_room(player: Player, rules: RuleSet, difficulty: str | None = None) -> Room:
    """A new room, with its maker seated as the host."""
    level = _raceable(rules, difficulty)
    await limits.spend(limits.NEW_ROOMS, player.id)
    deck, line = await shelf().take(rules, level)
    room = Room("", player.id, await live_store().now(), rules.id, level, deck, line)
    return await open_with_new_code(room, player, ready=False)


async def open_with_new_code(draft: Room, player: Player, *, ready: bool) -> Room:
    while True:
        code = random_code(CODE_LENGTH)
        if await sql(RaceResult.objects.filter(code=code).exists)():
            continue
        entrant = await new_entrant(code, Entrant(player.shown_name, player.tag, player.id))
        room = rooms.seat(
            replace(draft, code=code), replace(entrant, ready=ready), draft.created_at
        )
        if await create_room(room):
            await note_present(code, player.id)
            return room


async def new_entrant(code: str, person: Entrant) -> Entrant:
    """The person, with an empty game waiting for the race's cards."""
    terms, store = Terms(random_id(), Kind.RACE, person.player, race=code), live_store()
    await store.create(
        game_key(terms.id), terms_header(terms), await store.now() + LOBBY_LIFETIME_MS
    )
    return Entrant(person.name, person.tag, person.player, terms.id)


async def join(code: str, player: Player) -> None:
    room = await _admit(code, player.id)
    entrant = Entrant(player.shown_name, player.tag, player.id, game="")
    rooms.seat(room, entrant, 0)  # Refuses before a game is made for nothing.
    if seated := room.entrant_of(player.id):
        entrant = replace(entrant, game=seated.game)
    else:
        await limits.spend(limits.NEW_GAMES_DAILY, player.id)
        entrant = await new_entrant(code, entrant)
    await change_room(code, lambda room, now: rooms.seat(room, entrant, now))


async def set_ready(code: str, player_id: int, ready: bool) -> None:
    await _admit(code, player_id)
    await change_room(code, lambda room, now: rooms.set_ready(room, player_id, ready, now))


async def leave(code: str, player_id: int, keep_hosting: bool) -> None:
    await _admit(code, player_id)
    await change_room(
        code, lambda room, now: rooms.leave(room, player_id, now, keep_hosting=keep_hosting)
    )


async def start(code: str, player_id: int) -> None:
    await _as_host(code, player_id, lambda room, now: rooms.start(room, player_id, now))


async def end_early(code: str, player_id: int) -> None:
    """For a host who is not racing, such as a teacher whose lesson is over."""
    await _admit(code, player_id)
    race = await LiveRace.load(code)
    if race is None or not race.summary().may_end(player_id):
        raise Refused(Reason.FORBIDDEN, "Only a host who is not racing can end a running race.")
    await end_race(race)


async def remove(code: str, player_id: int, seat: int) -> None:
    def unseat(room: Room, now: int) -> Room:
        if any(e.seat == seat and e.player in (room.host, player_id) for e in room.people):
            raise Refused(Reason.FORBIDDEN, "A host cannot be removed, only leave.")
        return rooms.unseat(room, seat, now, for_good=True)

    await _as_host(code, player_id, unseat)


async def add_rival(code: str, player_id: int, pace: str) -> None:
    if pace not in list(Pace):
        raise Refused(Reason.BAD_OPTION, f"The pace must be one of: {', '.join(Pace)}.")
    rival = Entrant(f"Computer ({pace})", pace=Pace(pace), ready=True)
    await _as_host(code, player_id, lambda room, now: rooms.seat(room, rival, now))


async def configure(
    code: str,
    player_id: int,
    rules: RuleSet | None,
    difficulty: str | None,
    minutes: int | None,
    auto_start: bool | None,
) -> None:
    """Changes the settings that are not None."""
    if minutes is not None and minutes not in LIMIT_MINUTES:
        raise Refused(Reason.BAD_OPTION, f"The limit must be 1 to {LIMIT_MINUTES[-1]} minutes.")
    present = await _require_host(code, player_id)
    deal = None
    if (rules and rules.id != present.rules) or difficulty not in (None, present.difficulty):
        rules = rules or RULE_SETS[present.rules]
        level = _raceable(rules, difficulty or present.difficulty)
        deal = rules.id, level, await shelf().take(rules, level)

    def change(room: Room, now: int) -> Room:
        changed = replace(
            room,
            limit_ms=minutes * MINUTE if minutes else room.limit_ms,
            auto_start=room.auto_start if auto_start is None else auto_start,
        )
        if deal:
            rules_id, level, (deck, line) = deal
            changed = replace(changed, rules=rules_id, difficulty=level, deck=deck, line=line)
        return rooms.reconfigure(room, changed, now)

    await change_room(code, change)


def _raceable(rules: RuleSet, difficulty: str | None) -> Difficulty:
    if rules not in CORE_RULE_SETS:
        names = ", ".join(core.id for core in CORE_RULE_SETS)
        raise Refused(Reason.BAD_OPTION, f"{rules.name} is for practice. Races use: {names}.")
    level = parse_difficulty(rules, difficulty)
    if level is Difficulty.RANDOM:
        raise Refused(Reason.BAD_OPTION, "A race deal is always proven winnable, never random.")
    return level


async def _admit(code: str, player_id: int) -> Room:
    """The live room that a player is acting in."""
    await limits.spend(limits.CHANGES, player_id)
    stored = await read_room(code)
    if stored is None:
        await archived_race(code)
        raise Refused(Reason.RACE_STARTED, "This race is over. You can ask for a rematch.")
    await note_present(code, player_id)
    return stored.room


async def _require_host(code: str, player_id: int) -> Room:
    room = await _admit(code, player_id)
    if player_id not in (room.host, rooms.acting_host(room, (await attendance(code)).present)):
        raise Refused(Reason.FORBIDDEN, "Only the host can do that.")
    return room


async def _as_host(code: str, player_id: int, change: Callable[[Room, int], Room]) -> None:
    await _require_host(code, player_id)
    await change_room(code, change)
