"""Races that are over, in SQL, so that their links outlive the live store."""

from dataclasses import replace

from games import clock
from games.engine.game import Status
from games.live.presence import Attendance
from games.models import Challenge, Player, RaceResult
from games.players.roster import find_players
from games.races.live_race import LiveRace
from games.races.ranking import Phase, Standing
from games.races.records import parse_room, room_text, unknown_race
from games.races.room import Entrant
from games.races.summary import Summary
from games.runtime.sql import sql


async def find_race(code: str) -> tuple[Summary, int]:
    """The race, live or archived, and the time."""
    if race := await LiveRace.load(code):
        return race.summary(), race.now
    return await archived_race(code), clock.now_ms()


async def archived_race(code: str) -> Summary:
    def load() -> list[Summary]:
        return summaries(list(RaceResult.objects.filter(code=code)))

    if found := await sql(load)():
        return found[0]
    raise unknown_race()


def store_race(summary: Summary) -> None:
    room = summary.room
    nameless = tuple(
        entrant if entrant.pace else replace(entrant, name="", tag="", ghost_log=None)
        for entrant in room.entrants
    )
    RaceResult.objects.update_or_create(
        code=room.code,
        defaults={
            "room": room_text(replace(room, entrants=nameless)),
            "standings": [standing._asdict() for standing in summary.standings],
            "challenge": Challenge.objects.filter(code=room.challenge or "").first(),
            "started_at": clock.to_datetime(room.starts_at or room.created_at),
        },
    )


def summaries(results: list[RaceResult]) -> list[Summary]:
    rooms = [parse_room(result.room) for result in results]
    players = find_players(entrant.player for room in rooms for entrant in room.entrants)
    return [
        Summary(
            replace(room, entrants=tuple(_named(entrant, players) for entrant in room.entrants)),
            Phase.OVER,
            [Standing(**row | {"status": Status(row["status"])}) for row in result.standings],
            Attendance(),
        )
        for room, result in zip(rooms, results, strict=True)
    ]


def _named(entrant: Entrant, players: dict[int, Player]) -> Entrant:
    if entrant.player is None:
        return entrant
    if player := players.get(entrant.player):
        return replace(entrant, name=player.shown_name, tag=player.tag)
    return replace(entrant, name="Former player")
