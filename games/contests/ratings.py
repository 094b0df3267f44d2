"""Keeps each player's rating in step with their duels. All of it uses SQL.

A duel is rated in the transaction that archives it, which happens once. A rating can also be worked
out afresh from the player's own entries, after a merge or when a result is hidden.
"""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import F, Q

from games.contests.skill import NEWCOMER, after_duel
from games.engine.pyramid import PLACES
from games.formats import require_readable
from games.listeners import Listeners
from games.models import ArchivedRace, DuelEntry, Outcome, Player, RaceKind, Rating, Result
from games.players.roster import find_players, ids_of, lock_player
from games.races.archive import summary_of
from games.races.hiding import read_hidden
from games.races.ranking import Standing
from games.races.room import Room, Skill
from games.runtime.lookup import find_row

RATINGS_CHANGED: Listeners[[Sequence[Rating]], None] = Listeners()
"""Told of the ratings that have changed, while their players' rows are locked."""

_DAY = timedelta(days=1)
_CARDS_FOR_A_GHOST = 7
"""The cards that a game must remove to serve as a ghost. A weaker one would be a free win."""


class RatingChange(NamedTuple):
    seat: int
    rating: int
    """The player's present rating, which later duels may have changed."""
    change: int
    is_limited: bool


def rating_of(player_id: int) -> Rating:
    """The player's rating. Someone who has none yet gets a newcomer's, which is not saved."""
    found = find_row(Rating, player_id=player_id)
    return found or Rating(player_id=player_id, mu=NEWCOMER.mu, sigma=NEWCOMER.sigma)


def skill_of(player_id: int) -> Skill:
    rating = rating_of(player_id)
    return Skill(mu=rating.mu, sigma=rating.sigma)


def rate_duel(archived: ArchivedRace) -> None:
    if archived.kind != RaceKind.DUEL:
        return
    ratings = []
    for entry in _entries_for(archived):
        rating = rating_of(entry.player_id)
        recent = DuelEntry.objects.filter(player=entry.player, played_at__gt=entry.played_at - _DAY)
        if _apply_duel(rating, entry, recent):
            rating.save()
            ratings.append(rating)
        entry.save()
    RATINGS_CHANGED.tell(ratings)


def changes_in(room: Room) -> tuple[RatingChange, ...]:
    seats = {entrant.game: entrant.seat for entrant in room.people}
    rows = DuelEntry.objects.filter(race=room.code, change__isnull=False).order_by("id")
    return tuple(
        RatingChange(seats[str(game)], round(mu), round(change or 0), is_limited)
        for game, mu, change, is_limited in rows.values_list(
            "result_id", "player__rating__mu", "change", "is_limited"
        )
    )


def set_duels_void(result: Result, hidden: bool) -> None:
    """Voids or restores a result's duels. Call it in the transaction that hides or shows it.

    While a result is hidden, its duel counts for neither side, nor does any against its ghost.
    """
    entries = DuelEntry.objects.filter(
        Q(result_id=result.game_id) | Q(opponent_game=result.game_id)
    )
    owners = sorted(set(entries.values_list("player_id", flat=True)))
    players = [lock_player(each) for each in owners]
    others = Result.objects.filter(hidden=True).exclude(id=result.id)
    for entry in entries:
        games = entry.result_id, entry.opponent_game
        entry.is_void = hidden or others.filter(game_id__in=games).exists()
        entry.save(update_fields=["is_void"])
    RATINGS_CHANGED.tell([_rate_afresh(player) for player in set(players) if player])


@transaction.atomic
def set_rating_hidden(player_id: int, hidden: bool) -> None:
    if player := lock_player(player_id):
        rating = rating_of(player.id)
        rating.hidden = hidden
        rating.save()
        RATINGS_CHANGED.tell([rating])


def merge_ratings(kept: Player, absorbed: Player) -> None:
    """The rating with more duels behind it stays, less any duels between the two.

    Adding them together would let anyone duel in private windows, and bring home only the wins.
    """
    own, other = rating_of(kept.id), rating_of(absorbed.id)
    lesser = kept if own.duels < other.duels else absorbed
    lesser.duel_entries.update(is_superseded=True)
    absorbed.duel_entries.update(player=kept)
    twins = ids_of(absorbed) | ids_of(kept)
    kept.duel_entries.filter(opponent__in=twins).update(is_superseded=True)
    if own.duels or other.duels or other.hidden:
        own.hidden |= other.hidden  # A merge must not put a hidden rating back on the board.
        own.save()
        Rating.objects.filter(player=absorbed).delete()
        RATINGS_CHANGED.tell([_rate_afresh(kept), rating_of(absorbed.id)])


def export_rating(player: Player) -> dict[str, object]:
    rating = rating_of(player.id)
    duels = player.duel_entries.order_by("played_at").values(
        "played_at", "outcome", "change", code=F("race_id"), game_id=F("result_id")
    )
    figures = {name: getattr(rating, name) for name in ("mu", "sigma", "duels", "won", "hidden")}
    return {"rating": figures if rating.duels else None, "duels": list(duels)}


def _entries_for(archived: ArchivedRace) -> Iterable[DuelEntry]:
    summary = summary_of(archived)
    room, standings = summary.room, {each.seat: each for each in summary.standings}
    players, hidden = find_players(room.player_ids), read_hidden([room])
    for own, other in (room.entrants, room.entrants[::-1]):
        if not (own.game and own.skill and (player := players.get(own.player or 0))):
            continue
        opponent, has_left = players.get(other.player or 0), own.seat in room.walked_out
        outcome = Outcome.LOST if has_left else _outcome(standings[own.seat], standings[other.seat])
        opponent_game = other.game or other.ghost_of or ""
        is_merged_into_rated = player.id != own.player and rating_of(player.id).duels > 0
        yield DuelEntry(
            race=archived,
            player=player,
            result_id=own.game,
            played_at=archived.started_at,
            outcome=outcome,
            mu=own.skill.mu,
            sigma=own.skill.sigma,
            opponent=opponent.id if opponent else other.player,
            opponent_game=opponent_game,
            opponent_mu=other.skill.mu if other.skill else 0,
            opponent_sigma=other.skill.sigma if other.skill else 0,
            is_void=own.game in hidden or opponent_game in hidden,
            # A merge in mid-duel must neither add a win to another rating, nor drop a loss.
            is_superseded=opponent == player or (is_merged_into_rated and outcome is Outcome.WON),
            # Once the other has walked out, a player may stop well short of their strength.
            makes_a_ghost=not has_left
            and standings[own.seat].cards >= (PLACES if room.walked_out else _CARDS_FOR_A_GHOST),
        )


def _outcome(own: Standing, other: Standing) -> Outcome:
    return Outcome((own.rank < other.rank) - (own.rank > other.rank))


def _apply_duel(rating: Rating, entry: DuelEntry, earlier: Iterable[DuelEntry]) -> bool:
    """Applies one duel to the rating, and notes the change on its entry. False if it is unrated."""
    require_readable(entry.format)
    entry.change, entry.is_limited = None, False
    if entry.is_void or entry.is_superseded or entry.opponent is None:
        return False
    since = entry.played_at - _DAY
    gained = sum(
        each.change or 0
        for each in earlier
        if each.opponent == entry.opponent and each.played_at > since
    )
    skill, entry.is_limited = after_duel(
        Skill(mu=rating.mu, sigma=rating.sigma),
        Skill(mu=entry.opponent_mu, sigma=entry.opponent_sigma),
        entry.outcome,
        gained,
    )
    entry.change, rating.mu, rating.sigma = skill.mu - rating.mu, skill.mu, skill.sigma
    rating.duels += 1
    rating.won += entry.outcome == Outcome.WON
    return True


def _rate_afresh(player: Player) -> Rating:
    rating = rating_of(player.id)
    rating.mu, rating.sigma, rating.duels, rating.won = NEWCOMER.mu, NEWCOMER.sigma, 0, 0
    entries = list(player.duel_entries.order_by("played_at", "id"))
    by_opponent: dict[int | None, list[DuelEntry]] = {}
    for entry in entries:
        earlier = by_opponent.setdefault(entry.opponent, [])
        _apply_duel(rating, entry, earlier)
        earlier.append(entry)
    DuelEntry.objects.bulk_update(entries, ["change", "is_limited"], batch_size=200)
    rating.save()
    return rating
