"""A finished game sent to a friend, who races its ghost whenever they like."""

from typing import NamedTuple

from games import limits
from games.clock import HOUR, MINUTE
from games.codes import random_id
from games.engine.orderings import board_order
from games.formats import require_readable
from games.live.current import live_store
from games.models import Challenge, Result
from games.play.loading import StoredGame
from games.play.results import save_result
from games.players.directory import Name, name_of, read_names
from games.races.archive import summary_of
from games.races.lobby import open_with_new_code
from games.races.room import DEFAULT_LIMIT_MS, Entrant, Room
from games.refusals import Reason, Refused
from games.runtime.sql import sql

_REPLIES_SHOWN = 50


class Reply(NamedTuple):
    """How a friend fared."""

    name: Name
    score: int
    time_ms: int
    lead: int
    """Above 0 if they beat the sender, and 0 for a tie."""
    race: str = ""


async def challenge_from(stored: StoredGame) -> str:
    """The code of this game's challenge: the same one every time."""
    result = await save_result(stored) if stored.is_final else None
    if result is None:
        raise Refused(Reason.NOT_OVER, "Finish the game before you send it as a challenge.")
    get_or_create = sql(Challenge.objects.get_or_create)
    return (await get_or_create(result=result, defaults={"code": random_id()}))[0].code


def find_challenge(code: str) -> Challenge:
    challenges = Challenge.objects.select_related("result__player").filter(result__hidden=False)
    if challenge := challenges.filter(code=code).first():
        require_readable(challenge.result.format)
        return challenge
    raise Refused(
        Reason.NOT_FOUND, "There is no such challenge. Ask your friend for the link again."
    )


def replies_to(challenge: Challenge) -> list[Reply]:
    return _ghost_races(challenge) + _ranked_attempts(challenge)


async def race_ghost(challenge: Challenge, player_id: int) -> Room:
    """A race that is already counting down. `coaching.disclosing` says when it may begin."""
    result = challenge.result
    await limits.spend(limits.NEW_ROOMS, player_id)
    draft = Room(
        host=player_id,
        created_at=await live_store().now(),
        rules=result.rules,
        difficulty=result.difficulty,
        deck=tuple(result.deck.split()),
        limit_ms=min(HOUR, max(DEFAULT_LIMIT_MS, (result.time_ms // MINUTE + 2) * MINUTE)),
        entrants=(Entrant(player=result.player_id, ghost_log=result.log, ready=True, seat=1),),
        seats_given=1,
        challenge=challenge.code,
    )
    return await open_with_new_code(draft, ready=True)


def _ghost_races(challenge: Challenge) -> list[Reply]:
    races = [summary_of(each) for each in challenge.races.order_by("-started_at")[:_REPLIES_SHOWN]]
    names = read_names({race.room.host for race in races})
    replies = []
    for race in races:
        seat = race.room.people[0].seat
        ghost, own = sorted(race.standings, key=lambda standing: standing.seat == seat)
        figures = own.score, own.time_ms, ghost.rank - own.rank
        replies.append(Reply(names[race.room.host], *figures, race.room.code))
    return replies


def _ranked_attempts(challenge: Challenge) -> list[Reply]:
    """Of those who answered a daily's challenge with their own attempt, best first."""
    sent = challenge.result
    results = Result.objects.filter(
        player__in=challenge.followers.all(), day=sent.day, ranked=True, hidden=False
    )
    to_beat = board_order(sent.score, sent.time_ms)
    replies = [
        Reply(
            name_of(each.player),
            each.score,
            each.time_ms,
            to_beat - board_order(each.score, each.time_ms),
        )
        for each in results.exclude(id=sent.id).select_related("player").defer("log", "deck")
        if each.player
    ]
    return sorted(replies, key=lambda reply: -reply.lead)[:_REPLIES_SHOWN]
