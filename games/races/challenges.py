"""A finished game sent to a friend, who races its ghost whenever they like."""

from functools import partial
from typing import NamedTuple

from cachetools import LRUCache

from games import limits
from games.clock import HOUR, MINUTE, to_datetime
from games.codes import random_id
from games.deals import dailies
from games.engine.game import GameResult, Status, result_of
from games.engine.moves import TimedMove, log_text, parse_log
from games.engine.orderings import day_order
from games.formats import require_readable
from games.live.current import live_store
from games.models import Challenge, Daily, Player, Result
from games.play.loading import StoredGame
from games.play.progress import replay_aside
from games.play.results import save_result
from games.play.saved import terms_of
from games.players.directory import Name, name_of, read_listings
from games.races.archive import summary_of
from games.races.ghosts import as_a_ghost
from games.races.lobby import open_with_new_code
from games.races.room import DEFAULT_LIMIT_MS, Entrant, Room
from games.refusals import Reason, Refused
from games.runtime.sql import sql
from games.runtime.worker import Part

_REPLIES_SHOWN = 50
_GHOSTS_CACHED = 1000
_LONGEST_MS = HOUR


class Reply(NamedTuple):
    """How a friend fared."""

    name: Name
    cleared: bool
    score: int
    time_ms: int
    lead: int
    """Above 0 if they beat the sender, below 0 if they lost, and 0 for a tie."""
    race: str = ""
    """The code of their race against the ghost. Empty if they played the daily's deal instead."""
    is_unranked: bool = False
    taken_back: int | None = None
    """Only if they played the daily's deal, which is compared as that day's board would."""


_ghost_results: Part[LRUCache[str, GameResult]] = Part(lambda: LRUCache(_GHOSTS_CACHED))


async def challenge_from(stored: StoredGame) -> str:
    """The code of this game's challenge: the same one every time."""
    stored.terms.require_whole_deal()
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


def replies_to(challenge: Challenge, daily: Daily | None) -> list[Reply]:
    """How the friends fared. `daily` is the daily whose deal the challenge is on, if any."""
    return _ghost_race_replies(challenge) + (_daily_replies(challenge, daily) if daily else [])


async def race_ghost(challenge: Challenge, player_id: int) -> Room:
    """Opens a race against the challenge's ghost, already counting down.

    `coaching.disclosing` decides beforehand whether the player may see this deal.
    """
    result = challenge.result
    await limits.spend(limits.NEW_ROOMS, player_id)
    minutes = (await ghost_result(result)).time_ms // MINUTE + 2
    ghost = Entrant(
        player=result.player_id, ghost_log=log_text(_ghost_log(result)), ready=True, seat=1
    )
    draft = Room(
        host=player_id,
        created_at=await live_store().now(),
        rules=result.rules,
        difficulty=result.difficulty,
        deck=tuple(result.deck.split()),
        limit_ms=min(_LONGEST_MS, max(DEFAULT_LIMIT_MS, minutes * MINUTE)),
        entrants=(ghost,),
        seats_given=1,
        challenge=challenge.code,
    )
    return await open_with_new_code(draft, ready=True)


async def ghost_result(result: Result) -> GameResult:
    """What the ghost of a final game reaches, which is what there is to beat."""
    known = _ghost_results()
    if (figures := known.get(result.game_id)) is None:
        start = terms_of(result).new_game()
        figures = known[result.game_id] = result_of(await replay_aside(start, _ghost_log(result)))
    return figures


def _ghost_log(result: Result) -> list[TimedMove]:
    return [move for move in as_a_ghost(parse_log(result.log)) if move.time_ms < _LONGEST_MS]


def _ghost_race_replies(challenge: Challenge) -> list[Reply]:
    archived = challenge.races.exclude(entries__result__hidden=True).order_by("-started_at")
    races = [summary_of(each) for each in archived[:_REPLIES_SHOWN]]
    listings = read_listings({race.room.host for race in races})
    replies = []
    for race in races:
        seat = race.room.people[0].seat
        ghost, own = sorted(race.standings, key=lambda standing: standing.seat == seat)
        replies.append(
            Reply(
                name=listings[race.room.host].name,
                cleared=own.status is Status.WON,
                score=own.score,
                time_ms=own.time_ms,
                lead=ghost.rank - own.rank,
                race=race.room.code,
            )
        )
    return replies


def _daily_replies(challenge: Challenge, daily: Daily) -> list[Reply]:
    """Replies made while the daily was open: each friend's attempt, or else their best game."""
    sent, order = challenge.result, partial(day_order, counts_taken_back=daily.counts_taken_back)
    results = Result.objects.filter(
        player__in=challenge.followers.all(),
        day=daily.day,
        started_at__lt=to_datetime(dailies.closes_at(daily.day)),
    ).select_related("player")
    counted: dict[Player, Result] = {}
    for each in sorted(results.defer("log", "deck"), key=lambda r: (not r.ranked, order(r))):
        if each.player and each.player != sent.player:
            counted.setdefault(each.player, each)
    replies = [
        Reply(
            name=name_of(player),
            cleared=each.cleared,
            score=each.score,
            time_ms=each.time_ms,
            lead=(order(each) < order(sent)) - (order(each) > order(sent)),
            is_unranked=not each.ranked,
            taken_back=each.taken_back,
        )
        for player, each in sorted(counted.items(), key=lambda entry: order(entry[1]))
        if not each.hidden
    ]
    return replies[:_REPLIES_SHOWN]
