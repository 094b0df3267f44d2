"""Races that are over, in SQL, so that their links outlive the live store."""

from collections.abc import Sequence
from dataclasses import replace

from games import clock
from games.engine.game import Status
from games.formats import FORMAT, require_readable
from games.listeners import Listeners
from games.live.damage import was_set_aside
from games.live.presence import Attendance
from games.models import ArchivedRace, Challenge, Player, RaceEntry, RaceKind, Result
from games.players.roster import lock_players
from games.races.aliases import without_deleted
from games.races.ranking import Phase, Standing
from games.races.room import Room
from games.races.room_codes import room_key, unknown_race
from games.races.room_text import parse_room, room_text
from games.races.running import follow_race
from games.races.summary import Summary
from games.refusals import Reason, Refused
from games.runtime.recorder import in_batches
from games.runtime.sql import sql

RACE_ARCHIVED: Listeners[[ArchivedRace], None] = Listeners()
"""Told once for each race, in the transaction that writes it and its entries."""


async def find_race(code: str) -> tuple[Summary, int]:
    """The race, live or archived, and the time."""
    if race := await follow_race(code):
        return race.summary(), race.now
    return await archived_race(code), clock.now_ms()


async def archived_race(code: str) -> Summary:
    if archived := await find_archived_race(code):
        return archived
    if await was_set_aside(room_key(code)):
        raise Refused(Reason.NOT_FOUND, "The server has lost this race. Please start another.")
    raise unknown_race()


async def find_archived_race(code: str) -> Summary | None:
    archived = await sql(ArchivedRace.objects.filter(code=code).first)()
    return summary_of(archived) if archived else None


def summary_of(archived: ArchivedRace) -> Summary:
    require_readable(archived.format)
    rows = (
        Standing(**{name: row[name] for name in Standing._fields if name in row})
        for row in archived.standings
    )
    standings = [row._replace(status=Status(row.status)) for row in rows]
    return Summary(
        room=parse_room(archived.room),
        phase=Phase.OVER,
        standings=standings,
        attendance=Attendance(),
    )


def _archive_all(summaries: list[Summary]) -> list[None]:
    return [*map(_archive, summaries)]


archive_race = in_batches(_archive_all)
"""Writes a race to SQL, with an entry for each racer whose result is saved. It can be repeated."""


def _archive(summary: Summary) -> None:
    room = summary.room
    # With the players locked, a merge has either moved a result already or will find its entry.
    players = lock_players({*room.player_ids, room.host})
    room = without_deleted(room)
    without_logs = tuple(replace(entrant, ghost_log=None) for entrant in room.entrants)
    archived, is_new = ArchivedRace.objects.get_or_create(
        code=room.code,
        defaults={
            "format": FORMAT,
            "room": room_text(replace(room, entrants=without_logs)),
            "kind": kind_of(room),
            "host": None if room.duel or room.challenge else players.get(room.host),
            "first_round": room.match_code if room.past else "",
            "standings": [standing._asdict() for standing in summary.standings],
            "challenge": Challenge.objects.filter(code=room.challenge or "").first(),
            "started_at": clock.to_datetime(room.starts_at or room.created_at),
        },
    )
    if is_new:
        archived.pupils.add(*map(int, room.aliases))
        _enter_results(archived, summary)
        RACE_ARCHIVED.tell(archived)


def enter_late_results(results: Sequence[Result]) -> None:
    """Adds the race entries of results that were saved only after their race was archived."""
    for archived in ArchivedRace.objects.filter(code__in={each.race for each in results} - {""}):
        _enter_results(archived, summary_of(archived), id__in=[each.id for each in results])


def kind_of(room: Room) -> RaceKind:
    return (
        RaceKind.DUEL if room.duel else RaceKind.CLASSROOM if room.classroom else RaceKind.FRIENDS
    )


def _enter_results(archived: ArchivedRace, summary: Summary, **only: list[int]) -> None:
    rank_of_seat = {standing.seat: standing.rank for standing in summary.standings}
    rank_of_game = {entrant.game: rank_of_seat[entrant.seat] for entrant in summary.room.people}
    results = Result.objects.filter(game_id__in=rank_of_game, race_entry=None, **only)
    RaceEntry.objects.bulk_create(
        RaceEntry(race=archived, player_id=player, result_id=result, rank=rank_of_game[game_id])
        for result, player, game_id in results.values_list("id", "player_id", "game_id")
    )


def merge_races(kept: Player, absorbed: Player) -> None:
    absorbed.race_entries.update(player=kept)
    absorbed.races_hosted.update(host=kept)
    kept.challenges_followed.add(*absorbed.challenges_followed.all())
