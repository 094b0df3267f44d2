"""What merging two players would change, for the page that asks first."""

from datetime import date
from typing import NamedTuple

from django.db import transaction

from games import clock
from games.contests.ratings import rating_of
from games.deals import dailies
from games.models import Player
from games.players.access_codes import redeem
from games.players.merging import merge
from games.runtime.sql import sql
from leaderboards.groups import groups_of
from leaderboards.models import Group
from leaderboards.streaks import Streaks, streaks_of


class DailyAttempt(NamedTuple):
    game_id: str
    day: date
    score: int | None
    """None if it has no ranked result yet."""

    @property
    def number(self) -> int:
        return dailies.number_of(self.day)


class MergePreview(NamedTuple):
    kept: Player
    games: int
    replaced: list[tuple[DailyAttempt, DailyAttempt]]
    """Each attempt that stops counting, of either player, with the one that counts instead."""
    streaks: Streaks
    """Before the merge: the higher of the two players' figures."""
    new_streaks: Streaks
    groups: list[Group]
    hides_name: bool
    has_rating: bool
    """Whether either player has had a rated duel."""
    new_rating: int | None


@sql
@transaction.atomic
def preview_merge(code: str, absorbed: Player) -> MergePreview | None:
    """Really merges and then rolls back, so that the preview cannot differ from the merge."""
    kept = redeem(code)
    preview = None if kept == absorbed else _merge_and_compare(kept, absorbed)
    transaction.set_rollback(True)
    return preview


def _merge_and_compare(kept: Player, absorbed: Player) -> MergePreview:
    today = clock.today()
    attempts = _attempts_of(kept) + _attempts_of(absorbed)
    streaks = Streaks(*map(max, streaks_of(kept.id, today), streaks_of(absorbed.id, today)))
    games, groups = absorbed.results.count(), groups_of(absorbed.id)
    has_rating = any(rating_of(each.id).duels for each in (kept, absorbed))
    merge(kept.id, absorbed.id)
    counting = {attempt.day: attempt for attempt in _attempts_of(kept)}
    return MergePreview(
        kept=kept,
        games=games,
        replaced=[(each, counting[each.day]) for each in attempts if each != counting[each.day]],
        streaks=streaks,
        new_streaks=streaks_of(kept.id, today),
        groups=groups,
        hides_name=absorbed.name_hidden and not kept.name_hidden,
        has_rating=has_rating,
        new_rating=rating_of(kept.id).shown,
    )


def _attempts_of(player: Player) -> list[DailyAttempt]:
    scores = dict(player.results.filter(ranked=True).values_list("game_id", "score"))
    attempts = player.attempts.order_by("day").values_list("game_id", "day")
    return [DailyAttempt(game_id, day, scores.get(game_id)) for game_id, day in attempts]
