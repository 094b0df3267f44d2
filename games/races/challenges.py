"""A finished game sent to a friend, who races its ghost whenever they like."""

from games import limits
from games.clock import HOUR, MINUTE
from games.coaching.withholding import require_disclosable
from games.codes import random_id
from games.live.current import live_store
from games.models import Challenge, Player, Result
from games.play.loading import StoredGame
from games.play.results import record
from games.races.archive import summaries
from games.races.lobby import open_with_new_code
from games.races.room import DEFAULT_LIMIT_MS, Entrant, Room
from games.races.summary import Summary
from games.refusals import Reason, Refused
from games.runtime.sql import sql

_OUTCOMES_SHOWN = 50


async def challenge_from(stored: StoredGame) -> str:
    """The code of this game's challenge: the same one every time."""
    result = await record(stored) if stored.is_final else None
    if result is None:
        raise Refused(Reason.NOT_OVER, "Finish the game before you send it as a challenge.")
    get_or_create = sql(Challenge.objects.get_or_create)
    return (await get_or_create(result=result, defaults={"code": random_id()}))[0].code


def find_challenge(code: str) -> Challenge:
    challenges = Challenge.objects.select_related("result__player").filter(result__hidden=False)
    if challenge := challenges.filter(code=code).first():
        return challenge
    raise Refused(
        Reason.NOT_FOUND, "There is no such challenge. Ask your friend for the link again."
    )


def outcomes(challenge: Challenge) -> list[Summary]:
    return summaries(list(challenge.races.order_by("-started_at")[:_OUTCOMES_SHOWN]))


def daily_outcomes(challenge: Challenge) -> list[Result]:
    """The ranked results of those who answered a daily's challenge with their own attempt."""
    results = Result.objects.filter(
        player__in=challenge.followers.all(), day=challenge.result.day, ranked=True, hidden=False
    )
    best_first = results.exclude(id=challenge.result_id).order_by("-score", "time_ms")
    return list(best_first.select_related("player")[:_OUTCOMES_SHOWN])


async def accept(code: str, player: Player) -> Room:
    """A race against the ghost, already counting down."""
    result = (await sql(find_challenge)(code)).result
    deck, sender = tuple(result.deck.split()), result.player
    await require_disclosable(deck, None)
    await limits.spend(limits.NEW_ROOMS, player.id)
    name, tag = (sender.shown_name, sender.tag) if sender else ("A guest", "")
    ghost = Entrant(name, tag, result.player_id, ghost_log=result.log, ready=True, seat=1)
    draft = Room(
        "",
        player.id,
        await live_store().now(),
        result.rules,
        result.difficulty,
        deck,
        "",
        min(HOUR, max(DEFAULT_LIMIT_MS, (result.time_ms // MINUTE + 2) * MINUTE)),
        entrants=(ghost,),
        seats_given=1,
        challenge=code,
    )
    return await open_with_new_code(draft, player, ready=True)
