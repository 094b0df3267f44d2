"""A race as the API, its socket and its page describe it."""

from games.phrases import phrase
from games.players.directory import Listings, Name, directory
from games.races.attending import id_among
from games.races.hiding import as_shown
from games.races.ranking import Phase
from games.races.room import Entrant, Pace, Room
from games.races.summary import Summary
from games.web.wording import text_of

Fields = dict[str, object]

_RIVALS = {
    Pace.STROLL: Name(phrase("Computer (stroll)")),
    Pace.STEADY: Name(phrase("Computer (steady)")),
    Pace.SWIFT: Name(phrase("Computer (swift)")),
}
_GUEST = Name(phrase("A guest"))


async def describe_race(
    summary: Summary, player_id: int | None, now: int, patience: float | None = None
) -> Fields:
    summary = await as_shown(summary)
    listings = await directory().look_up(ids_shown(summary.room), patience)
    return for_everyone(summary, listings) | for_viewer(summary, listings, player_id) | {"now": now}


def ids_shown(room: Room) -> set[int]:
    return {*room.player_ids, *room.known_ids}


def for_everyone(summary: Summary, listings: Listings) -> Fields:
    room, wins, host = summary.room, summary.wins, summary.host
    by_seat = {entrant.seat: entrant for entrant in room.entrants}

    def describe(entrant: Entrant) -> Fields:
        name = _name_of(entrant, listings)
        is_kept = entrant.player is not None and listings[entrant.player].id is not None
        return {
            "name": text_of(name.text),
            "tag": name.tag,
            "kind": "person" if entrant.is_person else "computer" if entrant.pace else "ghost",
            "ready": entrant.ready,
            "connected": not entrant.is_person or entrant.player in summary.attendance.connected,
            "host": entrant.is_person and entrant.player == host,
            "wins": wins.get(entrant.wins_key, 0),
            "replay": entrant.game if summary.phase is Phase.OVER and is_kept else None,
        }

    return {
        "code": room.code,
        "phase": summary.phase.value,
        "rules": room.rules,
        "difficulty": room.difficulty,
        "limit_ms": room.limit_ms,
        "auto_start": room.auto_start,
        "starts_at": room.starts_at,
        "last_call_at": room.last_call_at,
        "stopped_at": room.stopped_at,
        "rematch": room.rematch,
        "challenge": room.challenge,
        "entrants": [each._asdict() | describe(by_seat[each.seat]) for each in summary.standings],
    }


def for_viewer(summary: Summary, listings: Listings, player_id: int | None) -> Fields:
    room = summary.room
    player_id = player_id and id_among(room, player_id, listings)
    entrant, is_host = room.entrant_of(player_id), summary.is_host(player_id)
    removed = (listings[each].name for each in room.removed if is_host and listings[each].id)
    return {
        "game": entrant.game if entrant else None,
        "seat": entrant.seat if entrant else None,
        "removed": player_id in room.removed,
        "waiting": player_id in room.waiting,
        "hosting": is_host,
        "standing_in": is_host and player_id != room.host,
        "removable": summary.removable(player_id),
        "removed_players": [{"name": text_of(name.text), "tag": name.tag} for name in removed],
        "actions": summary.actions(player_id),
    }


def _name_of(entrant: Entrant, listings: Listings) -> Name:
    if entrant.pace:
        return _RIVALS[entrant.pace]
    return listings[entrant.player].name if entrant.player else _GUEST
