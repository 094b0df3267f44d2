"""A race as its racers and spectators may see it, and what each of them may do. It has no card."""

from dataclasses import dataclass
from functools import cached_property

from games.live.presence import Attendance
from games.races import seating
from games.races.points import TableRow, as_a_round, match_table, wins_after
from games.races.ranking import Phase, Standing
from games.races.room import Room, Round


@dataclass(frozen=True, kw_only=True)
class Summary:
    room: Room
    phase: Phase
    standings: list[Standing]
    attendance: Attendance

    @cached_property
    def host(self) -> int:
        return seating.acting_host(self.room, self.attendance.present)

    @property
    def is_match_over(self) -> bool:
        return self.phase is Phase.OVER and self.room.is_last_round

    @property
    def rounds_played(self) -> tuple[Round, ...]:
        room = self.room
        is_over = self.phase is Phase.OVER
        return (*room.past, as_a_round(room, self.standings)) if is_over else room.past

    @cached_property
    def table(self) -> list[TableRow]:
        seated = () if self.phase is Phase.OVER else self.room.entrants
        return match_table(self.room, self.rounds_played, seated)

    @cached_property
    def row_numbers(self) -> dict[str, int]:
        """Each racer's row in the table, counted from 0, by `Racer.key`."""
        return {row.racer.key: number for number, row in enumerate(self.table)}

    @property
    def wins(self) -> dict[str, int]:
        return wins_after(self.room.wins, self.table) if self.is_match_over else self.room.wins

    def is_host(self, player_id: int | None) -> bool:
        return player_id in (self.room.host, self.host)

    def may_end(self, player_id: int | None) -> bool:
        """Whether this viewer may end the running round, or between two rounds the match."""
        room = self.room
        is_unseated_host = player_id == room.host and not room.entrant_of(player_id)
        is_between_rounds = self.phase is Phase.OVER and seating.are_seats_open(room)
        return is_unseated_host and (self.phase is Phase.RUNNING or is_between_rounds)

    def removable(self, player_id: int | None) -> list[int]:
        """The seats that this viewer may take away."""
        room = self.room
        if not (self.is_host(player_id) and seating.are_seats_open(room)):
            return []
        spared = room.host, player_id, *room.removed
        entrants = room.entrants if self.phase is Phase.LOBBY else room.people
        return [each.seat for each in entrants if each.player not in spared]

    def actions(self, player_id: int | None) -> list[str]:
        if self.is_match_over:
            return ["rematch"]
        room, is_host = self.room, self.is_host(player_id)
        offered = (self._in_lobby if self.phase is Phase.LOBBY else self._once_started)(player_id)
        offered |= {
            "readmit": is_host and bool(room.removed) and seating.are_seats_open(room),
            "lock": is_host and room.classroom,
            "rename": is_host and room.classroom,
        }
        return [action for action, is_offered in offered.items() if is_offered]

    def _in_lobby(self, player_id: int | None) -> dict[str, bool]:
        room, is_host = self.room, self.is_host(player_id)
        entrant, has_room = room.entrant_of(player_id), len(room.entrants) < room.capacity
        return {
            "join": not entrant and has_room and self._is_welcome(player_id),
            "ready": entrant is not None and not room.classroom,
            "leave": entrant is not None,
            "configure": is_host,
            "remove": is_host,
            "rival": is_host and has_room,
            "start": is_host and seating.can_start(room, player_id or 0),
        }

    def _once_started(self, player_id: int | None) -> dict[str, bool]:
        room, is_host = self.room, self.is_host(player_id)
        has_next_round, entrant = seating.are_seats_open(room), room.entrant_of(player_id)
        is_leaving = player_id in room.leaving
        is_expected = entrant is not None or player_id in room.waiting
        has_next_seat = is_expected and not (is_leaving or player_id in room.removed)
        is_outsider = not (is_expected or player_id == room.host)
        is_private = room.challenge or room.duel
        may_ask = is_outsider and not (is_private or seating.is_next_race_full(room))
        return {
            "end": self.may_end(player_id),
            "wait": (may_ask or is_leaving) and self._is_welcome(player_id),
            "leave": has_next_round and has_next_seat,
            "hold": has_next_round and is_host,
            "remove": has_next_round and is_host,
        }

    def _is_welcome(self, player_id: int | None) -> bool:
        return not (player_id in self.room.removed or seating.is_locked_out(self.room, player_id))
