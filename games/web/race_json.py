"""A race as the API, its socket and its page describe it."""

import asyncio
from contextlib import suppress
from typing import NamedTuple

from games.contests.ratings import RatingChange, changes_in
from games.contests.reactions import Reactions, reactions_in
from games.contests.report import has_report
from games.players.directory import Listings, directory
from games.races.attending import id_among
from games.races.hiding import WAIT_SECONDS, as_shown
from games.races.naming import ids_shown, name_in
from games.races.points import Earned, TableRow
from games.races.ranking import Phase
from games.races.room import Entrant, Racer, Room
from games.races.seating import is_next_race_full
from games.races.summary import Summary
from games.refusals import Refused
from games.runtime.sql import sql
from games.web.wording import text_of

Fields = dict[str, object]


class Extras(NamedTuple):
    """What is shown with a race but is not stored in its room."""

    reactions: Reactions = ()
    rating_changes: tuple[RatingChange, ...] = ()


async def describe_race(
    summary: Summary, player_id: int | None, now: int, patience: float | None = None
) -> Fields:
    summary, extras = await as_shown(summary), await read_extras(summary, Extras())
    listings = await directory().look_up(ids_shown(summary.room), patience)
    shared = for_everyone(summary, listings, extras)
    return shared | for_viewer(summary, listings, player_id) | {"now": now}


async def read_extras(summary: Summary, last_known: Extras) -> Extras:
    """Reads a race's reactions and rating changes. If a store is away, the last known stand."""
    reactions, changes = last_known
    with suppress(Refused, TimeoutError):
        reactions = await reactions_in(summary)
        if summary.room.duel and summary.room.ended:
            async with asyncio.timeout(WAIT_SECONDS):
                changes = await sql(changes_in)(summary.room)
    return Extras(reactions, changes)


def _describe_racer(room: Room, racer: Racer, listings: Listings) -> Fields:
    name = name_in(room, racer, listings)
    return {
        "name": text_of(name.text),
        "tag": name.tag,
        "kind": _kind_of(racer),
        "pace": racer.pace,
    }


def _kind_of(racer: Racer) -> str:
    return "person" if racer.is_person else "computer" if racer.pace else "ghost"


def for_everyone(summary: Summary, listings: Listings, extras: Extras) -> Fields:
    room, wins, host = summary.room, summary.wins, summary.host
    by_seat = {entrant.seat: entrant for entrant in room.entrants}

    def describe(entrant: Entrant) -> Fields:
        return _describe_racer(room, entrant, listings) | {
            "ready": entrant.ready,
            "connected": not entrant.is_person or entrant.player in summary.attendance.connected,
            "host": entrant.is_person and entrant.player == host,
            "wins": wins.get(entrant.key, 0),
            "replay": _replay_of(room, entrant, listings) if summary.phase is Phase.OVER else None,
            "rating": entrant.skill and round(entrant.skill.mu),
            "walked_out": entrant.seat in room.walked_out,
        }

    return {
        "code": room.code,
        "phase": summary.phase.value,
        "rules": room.rules,
        "difficulty": room.difficulty,
        "limit_ms": room.limit_ms,
        "auto_start": room.auto_start,
        "classroom": room.classroom,
        "locked": room.locked,
        "starts_at": room.starts_at,
        "last_call_at": room.last_call_at,
        "stopped_at": room.stopped_at,
        "rematch": room.rematch,
        "challenge": room.challenge,
        "entrants": [each._asdict() | describe(by_seat[each.seat]) for each in summary.standings],
        "match": _match(summary, listings),
        "duel": _duel(room, extras) if room.duel else None,
        "reactions": [{"seat": seat, "reaction": reaction} for seat, reaction in extras.reactions],
    }


def for_viewer(summary: Summary, listings: Listings, player_id: int | None) -> Fields:
    room = summary.room
    player_id = player_id and id_among(room, player_id, listings)
    entrant, is_host = room.entrant_of(player_id), summary.is_host(player_id)
    removed = (
        name_in(room, Racer(player=each), listings)
        for each in room.removed
        if is_host and listings[each].id
    )
    alias = room.aliases.get(str(player_id))
    return {
        "game": entrant.game if entrant else None,
        "seat": entrant.seat if entrant else None,
        "table_row": summary.row_numbers.get(str(player_id)),
        "alias": alias,
        "removed": player_id in room.removed,
        "waiting": player_id in room.waiting,
        "leaving": player_id in room.leaving,
        "hosting": is_host,
        "standing_in": is_host and player_id != room.host,
        "has_report": has_report(summary, player_id)
        and bool(room.past or summary.phase is Phase.OVER),
        "removable": summary.removable(player_id),
        "removed_players": [{"name": text_of(name.text), "tag": name.tag} for name in removed],
        "actions": summary.actions(player_id),
    }


def _match(summary: Summary, listings: Listings) -> Fields:
    room = summary.room

    def describe_round(earned: Earned | None) -> Fields | None:
        return earned and {
            "points": earned.points,
            "cleared": earned.place.cleared,
            "cards": earned.place.cards,
            "time_ms": earned.place.time_ms,
            "replay": _replay_of(room, earned.place, listings),
        }

    def describe(row: TableRow) -> Fields:
        return _describe_racer(room, row.racer, listings) | {
            "points": row.points,
            "rank": row.rank,
            "forfeited": row.has_forfeited,
            "time_ms": row.time_ms,
            "rounds": list(map(describe_round, row.rounds)),
        }

    return {
        "code": room.match_code,
        "round": room.round,
        "rounds": room.rounds,
        "rounds_planned": room.full_rounds,
        "over": summary.is_match_over,
        "held": room.is_held,
        "next_round_at": room.next_round_at,
        "latecomers": len(room.waiting),
        "full": is_next_race_full(room),
        "table": list(map(describe, summary.table)),
    }


def _duel(room: Room, extras: Extras) -> Fields:
    return {
        "rated": not any(entrant.pace for entrant in room.entrants),
        "changes": [
            {"seat": seat, "rating": rating, "change": change, "limited": is_limited}
            for seat, rating, change, is_limited in extras.rating_changes
        ],
    }


def _replay_of(room: Room, racer: Racer, listings: Listings) -> str | None:
    """The game to offer a replay of. None in a classroom, as a replay shows its player's name."""
    is_shown = racer.player and listings[racer.player].id and not room.classroom
    return racer.game if is_shown else None
