"""A race as its racers and spectators see it. Nothing here names a card."""

from dataclasses import dataclass

from games.live.presence import Attendance
from games.races.ranking import Phase, Standing, tally
from games.races.room import MAX_RACERS, MIN_RACERS, Entrant, Room, acting_host

Fields = dict[str, object]


@dataclass(frozen=True, slots=True)
class Summary:
    room: Room
    phase: Phase
    standings: list[Standing]
    attendance: Attendance

    @property
    def host(self) -> int:
        return acting_host(self.room, self.attendance.present)

    def is_host(self, player_id: int | None) -> bool:
        return player_id in (self.room.host, self.host)

    def may_end(self, player_id: int | None) -> bool:
        is_unseated_host = player_id == self.room.host and not self.room.entrant_of(player_id)
        return is_unseated_host and self.phase is Phase.RUNNING

    def describe(self, player_id: int | None, now: int) -> Fields:
        return self.for_everyone() | self.for_viewer(player_id) | {"now": now}

    def for_everyone(self) -> Fields:
        room = self.room
        entrants = {entrant.seat: entrant for entrant in room.entrants}
        wins = tally(room, self.standings) if self.phase is Phase.OVER else room.wins
        host = self.host
        return {
            "code": room.code,
            "phase": self.phase.value,
            "rules": room.rules,
            "difficulty": room.difficulty,
            "limit_ms": room.limit_ms,
            "auto_start": room.auto_start,
            "starts_at": room.starts_at,
            "last_call_at": room.last_call_at,
            "rematch": room.rematch,
            "challenge": room.challenge,
            "entrants": [
                self._entrant(entrants[standing.seat], standing, wins, host)
                for standing in self.standings
            ],
        }

    def for_viewer(self, player_id: int | None) -> Fields:
        entrant = self.room.entrant_of(player_id)
        return {
            "game": entrant.game if entrant else None,
            "seat": entrant.seat if entrant else None,
            "removed": player_id in self.room.removed,
            "hosting": self.is_host(player_id),
            "actions": self._actions(player_id, entrant),
        }

    def _entrant(
        self, entrant: Entrant, standing: Standing, wins: dict[str, int], host: int
    ) -> Fields:
        return standing._asdict() | {
            "name": entrant.name,
            "tag": entrant.tag,
            "kind": "person" if entrant.is_person else "computer" if entrant.pace else "ghost",
            "ready": entrant.ready,
            "connected": not entrant.is_person or entrant.player in self.attendance.connected,
            "host": entrant.is_person and entrant.player == host,
            "wins": wins.get(entrant.tally_key, 0),
            "replay": entrant.game if self.phase is Phase.OVER else None,
        }

    def _actions(self, player_id: int | None, entrant: Entrant | None) -> list[str]:
        if self.phase is Phase.OVER:
            return ["rematch"]
        if self.phase is not Phase.LOBBY:
            return ["end"] if self.may_end(player_id) else []
        room, is_host = self.room, self.is_host(player_id)
        has_room = len(room.entrants) < MAX_RACERS
        racers = sum(other.ready or other is entrant for other in room.entrants)
        offered = {
            "join": not entrant and has_room and player_id not in room.removed,
            "ready": entrant is not None,
            "leave": entrant is not None,
            "configure": is_host,
            "remove": is_host,
            "rival": is_host and has_room,
            "start": is_host and racers >= MIN_RACERS,
        }
        return [action for action, is_offered in offered.items() if is_offered]
