"""Pure changes to a room: who sits, who is ready, and when it starts. Times are passed in."""

from collections.abc import Set
from dataclasses import replace

from games.races.room import COUNTDOWN_MS, MAX_RACERS, MIN_RACERS, Entrant, Room
from games.refusals import Reason, Refused


def seat(room: Room, entrant: Entrant, now: int) -> Room:
    """Seats a newcomer. Someone already seated keeps the seat."""
    if entrant.is_person and room.entrant_of(entrant.player):
        return room
    require_lobby(room)
    return _start_if_ready(add_entrant(room, entrant), now)


def add_entrant(room: Room, entrant: Entrant) -> Room:
    """Gives an entrant the next seat. Unlike `seat`, it neither needs a lobby nor starts a race."""
    if entrant.is_person:
        _require_welcome(room, entrant.player)
    if len(room.entrants) >= room.capacity:
        raise _all_seats_taken(room)
    if entrant.pace and any(other.pace is entrant.pace for other in room.entrants):
        return room
    number = room.seats_given + 1
    seated = replace(entrant, seat=number, ready=entrant.ready or room.classroom)
    return replace(room, entrants=(*room.entrants, seated), seats_given=number)


def set_ready(room: Room, player: int, ready: bool, now: int) -> Room:
    entrant = room.entrant_of(player)
    if entrant is None:
        raise Refused(Reason.NOT_SEATED, "Join the race first.")
    if entrant.ready == ready or room.classroom:
        return room
    require_lobby(room)
    return _start_if_ready(_with_entrant(room, replace(entrant, ready=ready)), now)


def unseat(room: Room, number: int, now: int, *, for_good: bool = False) -> Room:
    require_lobby(room)
    leaving = next((entrant for entrant in room.entrants if entrant.seat == number), None)
    if leaving is None:
        return room
    room = replace(room, entrants=tuple(other for other in room.entrants if other is not leaving))
    if for_good and leaving.player is not None:
        room = replace(room, removed=(*room.removed, leaving.player))
    return _start_if_ready(room, now)


def remove(room: Room, number: int, now: int) -> Room:
    """Bars whoever has this seat: at once in a lobby, or from the next round in a match."""
    if room.starts_at is None:
        return unseat(room, number, now, for_good=True)
    require_seats_open(room)
    removed = (each.player for each in room.people if each.seat == number and each.player)
    return replace(room, removed=tuple(dict.fromkeys((*room.removed, *removed))))


def readmit(room: Room, players: Set[int]) -> Room:
    require_seats_open(room)
    return replace(room, removed=tuple(each for each in room.removed if each not in players))


def wait_for_rematch(room: Room, player: int) -> Room:
    if room.entrant_of(player) or player in room.waiting:
        return room
    _require_welcome(room, player)
    if room.starts_at is None:
        raise Refused(Reason.NOT_STARTED, "This race has not started. You can still join it.")
    if is_next_race_full(room):
        raise _all_seats_taken(room)
    return replace(room, waiting=(*room.waiting, player))


def leave(room: Room, player: int, now: int, *, keep_hosting: bool) -> Room:
    require_lobby(room)
    if player == room.host and (keep_hosting or room.classroom):
        # A class arrives one by one: the first two to be ready must not start without the rest.
        room = replace(room, auto_start=False)
    elif player == room.host:
        heirs = (entrant.player for entrant in room.people if entrant.player != player)
        room = replace(room, host=next(heirs, None) or player)
    entrant = room.entrant_of(player)
    return unseat(room, entrant.seat, now) if entrant else room


def reconfigure(room: Room, changed: Room, now: int) -> Room:
    """Accepts the host's new settings. People who were ready for other terms are asked again."""
    require_lobby(room)
    if changed.classroom and not room.classroom:
        pupils = tuple(each for each in room.entrants if each.player != room.host)
        changed = replace(changed, entrants=pupils)
    elif room.classroom and not changed.classroom:
        if len(room.entrants) > MAX_RACERS:
            raise Refused(
                Reason.FULL, "Only a classroom can have over %(seats)s racers.", seats=MAX_RACERS
            )
        changed = replace(changed, aliases={}, locked=False)
    if _terms(changed) != _terms(room):
        entrants = (
            replace(each, ready=changed.classroom or not each.is_person)
            for each in changed.entrants
        )
        changed = replace(changed, entrants=tuple(entrants))
    return _start_if_ready(changed, now)


def start(room: Room, host: int, now: int) -> Room:
    """Starts with the host and whoever is ready. The others watch, and wait for the rematch."""
    if room.starts_at is not None:
        return room
    if not can_start(room, host):
        raise Refused(Reason.TOO_FEW_RACERS, "A race needs two racers who are ready.")
    return replace(_with_those_ready(room, host), starts_at=now + COUNTDOWN_MS)


def can_start(room: Room, host: int) -> bool:
    return _has_enough_racers(_with_those_ready(room, host))


def cut_short(room: Room) -> Room:
    """Makes this round the match's last."""
    return replace(room, rounds=room.round, rounds_planned=room.full_rounds, is_moving_on=False)


def acting_host(room: Room, present: Set[int]) -> int:
    """The host, or while the host is away the first racer who is here. But never a pupil."""
    if room.classroom:
        return room.host
    candidates = (room.host, *(entrant.player for entrant in room.people))
    return next((player for player in candidates if player and player in present), room.host)


def require_lobby(room: Room) -> None:
    if room.starts_at is not None:
        raise Refused(Reason.RACE_STARTED, "This race has started. Watch, and join the rematch.")


def are_seats_open(room: Room) -> bool:
    """Whether who races can still change: here, or in the match's next round."""
    return room.starts_at is None or not (room.is_last_round or room.is_moving_on)


def require_seats_open(room: Room) -> None:
    if not are_seats_open(room):
        require_lobby(room)


def is_locked_out(room: Room, player: int | None) -> bool:
    """Whether a locked classroom keeps this player out. A pupil who has been in may come back."""
    return room.locked and player != room.host and str(player) not in room.aliases


def is_next_race_full(room: Room) -> bool:
    return len(room.entrants) + len(room.waiting) >= room.capacity


def _has_enough_racers(room: Room) -> bool:
    return len(room.entrants) >= MIN_RACERS and bool(room.people)


def _require_welcome(room: Room, player: int | None) -> None:
    if player in room.removed:
        raise Refused(Reason.FORBIDDEN, "The host removed you from this race. You can watch it.")
    if is_locked_out(room, player):
        raise Refused(Reason.FORBIDDEN, "The host has locked this room. You can watch.")


def _all_seats_taken(room: Room) -> Refused:
    return Refused(
        Reason.FULL, "All %(seats)s seats are taken. You can watch this race.", seats=room.capacity
    )


def _terms(room: Room) -> object:
    return room.deck, room.limit_ms, room.rounds, room.classroom


def _with_those_ready(room: Room, host: int) -> Room:
    racers = [each for each in room.entrants if each.ready or each.player == host]
    return replace(
        room,
        entrants=tuple(replace(each, ready=True) for each in racers),
        waiting=tuple(each.player for each in room.people if each.player and each not in racers),
    )


def _start_if_ready(room: Room, now: int) -> Room:
    if (
        room.auto_start
        and _has_enough_racers(room)
        and all(entrant.ready for entrant in room.entrants)
    ):
        return replace(room, starts_at=now + COUNTDOWN_MS)
    return room


def _with_entrant(room: Room, entrant: Entrant) -> Room:
    entrants = tuple(entrant if other.seat == entrant.seat else other for other in room.entrants)
    return replace(room, entrants=entrants)
