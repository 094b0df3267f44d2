"""A race as the API, its socket and its page describe it."""

from games.phrases import phrase
from games.players.directory import Name, Names, directory
from games.races.ranking import Phase
from games.races.room import Entrant, Pace
from games.races.summary import Summary
from games.web.wording import text_of

Fields = dict[str, object]

_RIVALS = {
    Pace.STROLL: Name(phrase("Computer (stroll)")),
    Pace.STEADY: Name(phrase("Computer (steady)")),
    Pace.SWIFT: Name(phrase("Computer (swift)")),
}
_GUEST = Name(phrase("A guest"))


async def describe_race(summary: Summary, player_id: int | None, now: int) -> Fields:
    names = await directory().look_up(summary.room.player_ids)
    return for_everyone(summary, names) | for_viewer(summary, player_id) | {"now": now}


def for_everyone(summary: Summary, names: Names) -> Fields:
    room, wins, host = summary.room, summary.wins, summary.host
    by_seat = {entrant.seat: entrant for entrant in room.entrants}

    def describe(entrant: Entrant) -> Fields:
        name = _name_of(entrant, names)
        return {
            "name": text_of(name.text),
            "tag": name.tag,
            "kind": "person" if entrant.is_person else "computer" if entrant.pace else "ghost",
            "ready": entrant.ready,
            "connected": not entrant.is_person or entrant.player in summary.attendance.connected,
            "host": entrant.is_person and entrant.player == host,
            "wins": wins.get(entrant.wins_key, 0),
            "replay": entrant.game if summary.phase is Phase.OVER else None,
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
        "rematch": room.rematch,
        "challenge": room.challenge,
        "entrants": [each._asdict() | describe(by_seat[each.seat]) for each in summary.standings],
    }


def for_viewer(summary: Summary, player_id: int | None) -> Fields:
    entrant = summary.room.entrant_of(player_id)
    return {
        "game": entrant.game if entrant else None,
        "seat": entrant.seat if entrant else None,
        "removed": player_id in summary.room.removed,
        "hosting": summary.is_host(player_id),
        "actions": summary.actions(player_id),
    }


def _name_of(entrant: Entrant, names: Names) -> Name:
    if entrant.pace:
        return _RIVALS[entrant.pace]
    return names[entrant.player] if entrant.player else _GUEST
