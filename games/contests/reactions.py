"""The few fixed things that a racer who is done can say. They are shown briefly, and not kept."""

from enum import StrEnum

from games import limits
from games.engine.game import Status
from games.live.broadcasts import broadcasts
from games.live.current import live_store
from games.races import lobby
from games.races.room_codes import room_key
from games.races.running import follow_race
from games.races.summary import Summary
from games.refusals import Reason, Refused

_SHOWN_MS = 5000


class Reaction(StrEnum):
    WELL_PLAYED = "well_played"
    KEEP_GOING = "keep_going"
    SO_CLOSE = "so_close"
    WOW = "wow"


Reactions = tuple[tuple[int, str], ...]
"""Each with its sender's seat."""


async def react(code: str, player_id: int, reaction: str) -> None:
    if reaction not in list(Reaction):
        raise Refused(
            Reason.BAD_OPTION,
            "A reaction must be one of: %(choices)s.",
            choices=", ".join(Reaction),
        )
    await limits.spend(limits.REACTIONS, player_id)
    room, player_id = await lobby.admit(code, player_id)
    if room.classroom:
        raise Refused(Reason.FORBIDDEN, "A classroom has no reactions.")
    race, entrant = await follow_race(code), room.entrant_of(player_id)
    if race is None or entrant is None:
        raise Refused(Reason.NOT_SEATED, "Only racers can send a reaction.")
    if entrant.seat not in _seats_done(race.summary()):
        raise Refused(Reason.NOT_OVER, "You can send a reaction when your game is over.")
    others = [f"{entrant.seat} {each}" for each in Reaction if each != reaction]
    await live_store().hold(_key(code), others, 0)
    await live_store().hold(_key(code), [f"{entrant.seat} {reaction}"], _SHOWN_MS)
    broadcasts().announce(room_key(code))


async def reactions_in(summary: Summary) -> Reactions:
    if summary.room.classroom or not _seats_done(summary):
        return ()
    held = (each.split() for each in await live_store().holders(_key(summary.room.code)))
    return tuple(sorted((int(seat), reaction) for seat, reaction in held))


def _seats_done(summary: Summary) -> set[int]:
    return {each.seat for each in summary.standings if each.status in (Status.WON, Status.FINISHED)}


def _key(code: str) -> str:
    return f"reactions:{room_key(code)}"
