"""A race as its racers and spectators may see it, and what each of them may do. It has no card."""

from dataclasses import dataclass

from games.live.presence import Attendance
from games.races.ranking import Phase, Standing, wins_after
from games.races.room import MAX_RACERS, Room, acting_host, can_start


@dataclass(frozen=True, slots=True, kw_only=True)
class Summary:
    room: Room
    phase: Phase
    standings: list[Standing]
    attendance: Attendance

    @property
    def host(self) -> int:
        return acting_host(self.room, self.attendance.present)

    @property
    def wins(self) -> dict[str, int]:
        return wins_after(self.room, self.standings) if self.phase is Phase.OVER else self.room.wins

    def is_host(self, player_id: int | None) -> bool:
        return player_id in (self.room.host, self.host)

    def may_end(self, player_id: int | None) -> bool:
        is_unseated_host = player_id == self.room.host and not self.room.entrant_of(player_id)
        return is_unseated_host and self.phase is Phase.RUNNING

    def removable(self, player_id: int | None) -> list[int]:
        """The seats that this viewer may take away."""
        if self.phase is not Phase.LOBBY or not self.is_host(player_id):
            return []
        hosts = self.room.host, player_id
        return [each.seat for each in self.room.entrants if each.player not in hosts]

    def actions(self, player_id: int | None) -> list[str]:
        if self.phase is Phase.OVER:
            return ["rematch"]
        if self.phase is not Phase.LOBBY:
            return ["end"] if self.may_end(player_id) else ["wait"] * self._may_wait(player_id)
        room, is_host = self.room, self.is_host(player_id)
        entrant, has_room = room.entrant_of(player_id), len(room.entrants) < MAX_RACERS
        offered = {
            "join": not entrant and has_room and player_id not in room.removed,
            "ready": entrant is not None,
            "leave": entrant is not None,
            "configure": is_host,
            "remove": is_host,
            "rival": is_host and has_room,
            "start": is_host and can_start(room, player_id or 0),
            "readmit": is_host and bool(room.removed),
        }
        return [action for action, is_offered in offered.items() if is_offered]

    def _may_wait(self, player_id: int | None) -> bool:
        room = self.room
        has_a_part = room.entrant_of(player_id) or player_id in (*room.waiting, *room.removed)
        is_full = len(room.people) + len(room.waiting) >= MAX_RACERS
        return not (has_a_part or is_full or room.challenge or player_id == room.host)
