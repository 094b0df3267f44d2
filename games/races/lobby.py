"""What players do with a room before its race: make it, join it, get ready, run it."""

from dataclasses import replace

from games import limits
from games.clock import MINUTE
from games.codes import random_code
from games.deals.shelf import shelf
from games.engine.rules import CORE_RULE_SETS, RULE_SETS, RuleSet
from games.live.current import live_store
from games.live.presence import attendance, note_present
from games.models import ArchivedRace
from games.players.directory import directory
from games.races import aliases, seating
from games.races.archive import archived_race
from games.races.attending import id_in, note_visit, with_host_nearby
from games.races.finishing import stop_race
from games.races.racers_games import new_entrant
from games.races.ranking import Phase
from games.races.room import ROUND_CHOICES, Entrant, Pace, Room
from games.races.room_codes import CODE_LENGTH, room_key
from games.races.room_store import change_room, create_room, read_room
from games.races.running import follow_race
from games.refusals import Reason, Refused
from games.runtime.sql import sql
from games.solver.difficulty import Difficulty, parse_difficulty

LIMIT_MINUTES = range(1, 61)


async def open_room(host: int, rules: RuleSet, difficulty: str | None = None) -> Room:
    """A new room, with its host seated."""
    level = _race_difficulty(rules, difficulty)
    await limits.spend(limits.NEW_ROOMS, host)
    deck = await shelf().take(host, rules, level)
    now = await live_store().now()
    draft = Room(host=host, created_at=now, rules=rules.id, difficulty=level, deck=deck)
    return await open_with_new_code(draft, ready=False)


async def open_with_new_code(draft: Room, *, ready: bool) -> Room:
    while True:
        room = replace(draft, code=random_code(CODE_LENGTH))
        if await sql(ArchivedRace.objects.filter(code=room.code).exists)():
            continue
        room = seating.seat(room, await new_entrant(room, room.host, ready=ready), room.created_at)
        if await create_room(room):
            await note_present(room_key(room.code), room.host)
            return room


async def join(code: str, player_id: int) -> None:
    present, player_id = await admit(code, player_id)
    if present.entrant_of(player_id):
        return
    # A trial seating, so that any refusal comes before a game is reserved.
    seating.seat(present, Entrant(player=player_id, game=""), 0)
    await limits.spend(limits.NEW_GAMES_DAILY, player_id)
    entrant = await new_entrant(present, player_id)
    await change_room(
        code, lambda room, now: aliases.with_aliases(seating.seat(room, entrant, now))
    )


async def set_ready(code: str, player_id: int, ready: bool) -> None:
    _, player_id = await admit(code, player_id)
    await change_room(code, lambda room, now: seating.set_ready(room, player_id, ready, now))


async def leave(code: str, player_id: int, keep_hosting: bool) -> None:
    _, player_id = await admit(code, player_id)
    left = await change_room(
        code, lambda room, now: seating.leave(room, player_id, now, keep_hosting=keep_hosting)
    )
    await note_visit(left, player_id)


async def wait_for_rematch(code: str, player_id: int) -> None:
    _, player_id = await admit(code, player_id)
    room = await change_room(
        code, lambda room, _now: aliases.with_aliases(seating.wait_for_rematch(room, player_id))
    )
    if room.rematch:  # The rematch has already opened, so take a seat there.
        await join(room.rematch, player_id)


async def start(code: str, player_id: int) -> None:
    _, host = await require_host(code, player_id)
    await change_room(code, lambda room, now: seating.start(room, host, now))


async def end_early(code: str, player_id: int) -> None:
    """Ends the round that is running, or between two rounds the match.

    Only a host who is not racing may do so, such as a teacher whose lesson is over.
    """
    _, player_id = await admit(code, player_id)
    race = await follow_race(code)
    if race is None or not race.summary().may_end(player_id):
        raise Refused(Reason.FORBIDDEN, "Only a host who is not racing can end a running race.")
    await (stop_race(race) if race.phase is Phase.RUNNING else change_room(code, _cut_short))


async def remove(code: str, player_id: int, seat: int) -> None:
    _, host = await require_host(code, player_id)

    def unseat(room: Room, now: int) -> Room:
        if any(e.seat == seat and e.player in (room.host, host) for e in room.people):
            raise Refused(Reason.FORBIDDEN, "A host cannot be removed, only leave.")
        return seating.remove(room, seat, now)

    await change_room(code, unseat)


async def readmit(code: str, player_id: int, tag: str) -> None:
    """Lets someone who was removed join again."""
    present, _ = await require_host(code, player_id)
    listings = await directory().look_up(set(present.removed))
    tagged = {each for each, listing in listings.items() if listing.name.tag == tag}
    await change_room(code, lambda room, _now: seating.readmit(room, tagged))


async def lock(code: str, player_id: int, locked: bool) -> None:
    present, _ = await require_host(code, player_id)
    if not present.classroom:
        raise Refused(Reason.BAD_OPTION, "Only a classroom can be locked.")
    await change_room(code, lambda room, _now: replace(room, locked=locked and room.classroom))


async def rename_pupil(code: str, player_id: int, seat: int, name: str) -> None:
    await require_host(code, player_id)
    await change_room(code, lambda room, _now: aliases.rename(room, seat, name))


async def add_rival(code: str, player_id: int, pace: str) -> None:
    if pace not in list(Pace):
        raise Refused(
            Reason.BAD_OPTION, "The pace must be one of: %(choices)s.", choices=", ".join(Pace)
        )
    rival = Entrant(pace=Pace(pace), ready=True)
    await require_host(code, player_id)
    await change_room(code, lambda room, now: seating.seat(room, rival, now))


async def configure(
    code: str,
    player_id: int,
    *,
    rules: RuleSet | None = None,
    difficulty: str | None = None,
    minutes: int | None = None,
    auto_start: bool | None = None,
    rounds: int | None = None,
    classroom: bool | None = None,
) -> None:
    """Changes the settings that are not None."""
    if minutes is not None and minutes not in LIMIT_MINUTES:
        raise Refused(
            Reason.BAD_OPTION, "The limit must be 1 to %(most)s minutes.", most=LIMIT_MINUTES[-1]
        )
    if rounds is not None and rounds not in ROUND_CHOICES:
        raise Refused(Reason.BAD_OPTION, "A match has 1, 3 or 5 rounds.")
    present, host = await require_host(code, player_id)
    if classroom and host != present.host:
        raise Refused(Reason.FORBIDDEN, "Someone standing in for the host cannot open a classroom.")
    deal = None
    if (rules and rules.id != present.rules) or difficulty not in (None, present.difficulty):
        rules = rules or RULE_SETS[present.rules]
        level = _race_difficulty(rules, difficulty or present.difficulty)
        deal = rules.id, level, await shelf().take(player_id, rules, level)

    def change(room: Room, now: int) -> Room:
        is_classroom = room.classroom if classroom is None else classroom
        if auto_start and is_classroom:
            raise Refused(Reason.BAD_OPTION, "A classroom starts only when its host says so.")
        changed = replace(
            room,
            limit_ms=minutes * MINUTE if minutes else room.limit_ms,
            auto_start=(room.auto_start and not is_classroom) if auto_start is None else auto_start,
            rounds=rounds or room.rounds,
            classroom=is_classroom,
        )
        if deal:
            rules_id, level, deck = deal
            changed = replace(changed, rules=rules_id, difficulty=level, deck=deck, line="")
        return aliases.with_aliases(seating.reconfigure(room, changed, now))

    await change_room(code, change)


def _cut_short(room: Room, _now: int) -> Room:
    seating.require_seats_open(room)
    return seating.cut_short(room)


def _race_difficulty(rules: RuleSet, difficulty: str | None) -> Difficulty:
    if rules not in CORE_RULE_SETS:
        names = ", ".join(core.id for core in CORE_RULE_SETS)
        raise Refused(
            Reason.BAD_OPTION,
            "%(rules)s is for practice. Races use: %(choices)s.",
            rules=rules.name,
            choices=names,
        )
    level = parse_difficulty(rules, difficulty)
    if level is Difficulty.RANDOM:
        raise Refused(Reason.BAD_OPTION, "A race deal is always proven winnable, never random.")
    return level


async def admit(code: str, player_id: int) -> tuple[Room, int]:
    """The live room that a player is acting in, and the id that it knows them by."""
    await limits.spend(limits.CHANGES, player_id)
    stored = await read_room(code)
    if stored is None:
        await archived_race(code)
        raise Refused(Reason.RACE_STARTED, "This race is over. You can ask for a rematch.")
    player_id = await id_in(stored.room, player_id)
    await note_visit(stored.room, player_id)
    return stored.room, player_id


async def require_host(code: str, player_id: int) -> tuple[Room, int]:
    room, player_id = await admit(code, player_id)
    present = (await with_host_nearby(room, await attendance(room_key(code)))).present
    if player_id not in (room.host, seating.acting_host(room, present)):
        raise Refused(Reason.FORBIDDEN, "Only the host can do that.")
    return room, player_id
