"""Who duels whom, as pure changes to the queue of those who are looking."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import pairwise

WAIT_MS = 10_000
"""How long a seeker waits for another person, before getting a ghost or a computer rival."""
_GATHER_MS = 1000
"""Even equals wait this long, in case someone nearer is about to ask."""
_MS_PER_POINT = 10
_ANYONE_AFTER_MS = 8000
_HEARD_WITHIN_MS = 2000
"""A seeker's worker keeps renewing `heard_at`. If it has not for this long, they are not paired."""
KEPT_MS = 30_000


@dataclass(frozen=True, slots=True, kw_only=True)
class Seeker:
    rating: float
    since: int
    heard_at: int
    pairing: str = ""
    """Once it is decided: the time and the ids of one or two players, which name the duel."""


Queue = Mapping[int, Seeker]
"""By player, so that two tabs are one seeker."""


def decided_at(pairing: str) -> int:
    return int(pairing.split()[0])


def players_in(pairing: str) -> list[int]:
    return [int(each) for each in pairing.split()[1:]]


def enter(queue: Queue, now: int, *, player: int, rating: float, instead_of: str) -> Queue:
    """Adds a seeker, unless they are waiting or paired already.

    `instead_of` is a pairing that the player has no more use for, so it does not count.
    """
    known = queue.get(player)
    if known and (known.pairing != instead_of if known.pairing else _is_there(known, now)):
        return stay(queue, now, player=player)
    return {**queue, player: Seeker(rating=rating, since=now, heard_at=now)}


def stay(queue: Queue, now: int, *, player: int) -> Queue:
    known = queue.get(player)
    return {**queue, player: replace(known, heard_at=now)} if known else queue


def give_up(queue: Queue, _now: int, *, player: int) -> Queue:
    """Takes a seeker out of the queue, unless they have been paired already."""
    return {each: seeker for each, seeker in queue.items() if each != player or seeker.pairing}


def pair_up(queue: Queue, now: int) -> Queue:
    """Pairs the seekers who are nearest in rating. The wider the gap, the longer one must wait."""
    kept = {each: seeker for each, seeker in queue.items() if now - seeker.heard_at < KEPT_MS}
    while group := _next_group(kept, now):
        pairing = " ".join(map(str, (now, *group)))
        kept |= {each: replace(kept[each], pairing=pairing) for each in group}
    return kept


def _next_group(queue: Queue, now: int) -> tuple[int, ...]:
    free = [each for each, seeker in queue.items() if not seeker.pairing and _is_there(seeker, now)]
    free.sort(key=lambda each: queue[each].rating)
    gaps = ((queue[high].rating - queue[low].rating, low, high) for low, high in pairwise(free))
    promised: set[int] = set()
    for gap, *pair in sorted(gaps):
        waited = now - min(queue[each].since for each in pair)
        # Someone with a nearer match in view is kept for it, unless time has run out.
        if waited >= WAIT_MS:
            return tuple(pair)
        if promised.isdisjoint(pair):
            if waited >= min(_GATHER_MS + gap * _MS_PER_POINT, _ANYONE_AFTER_MS):
                return tuple(pair)
            promised.update(pair)
    return next(((each,) for each in free if now - queue[each].since >= WAIT_MS), ())


def _is_there(seeker: Seeker, now: int) -> bool:
    return now - seeker.heard_at <= _HEARD_WITHIN_MS
