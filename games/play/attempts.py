"""A player's one ranked attempt at a daily, and unranked games on its deal."""

from contextlib import suppress
from datetime import date

from django.db import IntegrityError

from games import clock
from games.codes import random_id
from games.deals import dailies
from games.deals.zones import read_calendar
from games.engine.rules import CLASSIC
from games.live.current import live_store
from games.models import Attempt, Daily, Kind, Player, Result
from games.play.finding import FoundGame, find_game
from games.play.loading import is_final
from games.play.practice import start_practice
from games.play.terms import Header, Terms, game_key, header_text
from games.refusals import Reason, Refused
from games.runtime.lookup import find_row
from games.runtime.sql import sql


async def start_attempt(player_id: int, day: date | None = None) -> str:
    """The id of the player's attempt at today's deal: the same one every time.

    After a change of time zone, an earlier `day` can be open too.
    """
    store = live_store()
    now = await store.now()
    day, attempt = await sql(_day_and_attempt)(player_id, day, now)
    if attempt and await find_game(attempt.game_id):
        return attempt.game_id
    if now >= dailies.ends_at(day):
        raise Refused(Reason.BAD_DATE, "That day is over, so it can only be played unranked.")
    daily = await dailies.daily_for(day)

    # The game comes first and the row second, so a row without a game means that the live store
    # lost it. The player then gets the cards again, but on the clock that was already running.
    started_at = clock.to_ms(attempt.started_at) if attempt else await store.now()
    terms = _terms(player_id, daily, started_at)
    await store.create(game_key(terms.id), header_text(Header(terms)), terms.closes_at)
    game_id = await sql(_claim)(player_id, day, terms, attempt)
    if game_id != terms.id:  # Another tab was quicker.
        await store.delete(game_key(terms.id))
    return game_id


async def attempt_at(player_id: int, day: date) -> FoundGame | None:
    attempt = await sql(find_attempt)(player_id, day)
    return await find_game(attempt.game_id) if attempt else None


async def start_unranked(player_id: int, day: date) -> Terms:
    """Starts a practice game on a daily's deal.

    It is refused while the player's ranked attempt could still count, so that nobody can rehearse.
    """
    if found := await attempt_at(player_id, day):
        could_count = not await is_final(found)
    else:
        could_count = await live_store().now() < (await sql(read_calendar)()).ends_at(day)
    if could_count:
        raise Refused(Reason.NOT_OVER, "Play your ranked attempt at this daily to its end first.")
    deck = tuple((await dailies.daily_for(day, player_id)).deck.split())
    return await start_practice(player_id, CLASSIC, deck, day=day)


def find_attempt(player_id: int, day: date) -> Attempt | None:
    return find_row(Attempt, player_id=player_id, day=day)


def merge_games(kept: Player, absorbed: Player) -> None:
    """Moves attempts and results to `kept`. If both played a daily, the first begun counts."""
    days = set()
    for attempt in Attempt.objects.filter(player__in=(kept, absorbed)).order_by("started_at", "id"):
        if attempt.day in days:
            Result.objects.filter(game_id=attempt.game_id).update(ranked=False)
            attempt.delete()
        days.add(attempt.day)
    absorbed.attempts.update(player=kept)
    absorbed.results.update(player=kept)


def _day_and_attempt(player_id: int, day: date | None, now: int) -> tuple[date, Attempt | None]:
    today = read_calendar().day_at(now)
    day = min(day or today, today)
    return day, find_attempt(player_id, day)


def _terms(player_id: int, daily: Daily, started_at: int) -> Terms:
    return Terms(
        id=random_id(),
        kind=Kind.DAILY,
        owner=player_id,
        rules=CLASSIC.id,
        deck=daily.deck,
        started_at=started_at,
        closes_at=dailies.closes_at(daily.day),
        day=daily.day,
        credits_waits=True,
    )


def _claim(player_id: int, day: date, terms: Terms, lost: Attempt | None) -> str:
    """Records this game as the attempt, unless another request got there first.

    Gives the id of whichever game is the attempt. `lost` is an attempt whose game has gone missing.
    """
    if lost:
        Attempt.objects.filter(id=lost.id, game_id=lost.game_id).update(game_id=terms.id)
    else:
        with suppress(IntegrityError):
            started_at = clock.to_datetime(terms.started_at)
            Attempt.objects.create(
                player_id=player_id, day=day, game_id=terms.id, started_at=started_at
            )
            return terms.id
    return Attempt.objects.get(player_id=player_id, day=day).game_id
