"""A player's past races and matches, and their record against each friend. All of it uses SQL."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, F, OuterRef, Q, Subquery

from games.models import ArchivedRace, DuelEntry, Player, RaceEntry, RaceKind
from games.phrases import counted
from games.players.directory import Name, read_listings
from games.players.roster import ids_of
from games.races.archive import summary_of
from games.races.hiding import read_hidden, without
from games.races.naming import name_in
from games.races.points import TableRow
from games.races.room import Racer
from games.races.summary import Summary
from games.refusals import Reason, Refused

PAGE_SIZE = 20
_FRIENDS_SHOWN = 50
_RIVALS_NAMED = 3


class PastMatch(NamedTuple):
    summary: Summary
    """The summary of the match's last round that is over."""
    started_at: datetime
    own: TableRow | None
    """None for a host who did not race, or if the player's result is hidden."""
    is_hosted: bool
    rivals: list[tuple[Racer, Name]]
    """The few best of the other racers."""
    rating_change: int | None

    @property
    def is_tied(self) -> bool:
        return len({row.rank for row in self.summary.table}) < len(self.summary.table)

    @property
    def has_walked_out(self) -> bool:
        room = self.summary.room
        entrant = self.own and room.entrant_of(self.own.racer.player)
        return entrant is not None and entrant.seat in room.walked_out


class History(NamedTuple):
    matches: list[PastMatch]
    number: int
    pages: int
    total: int


class HeadToHead(NamedTuple):
    """How the player has fared against one friend. Each round of a match counts as a race."""

    name: Name
    won: int
    lost: int
    tied: int


def history_of(player: Player | None, page: int) -> History:
    """One page of the player's matches, newest first."""
    times = _start_times(player) if player else {}
    pages = max(1, -(-len(times) // PAGE_SIZE))
    if page > pages:
        message = counted("This list has %(count)s page.", "This list has %(count)s pages.", pages)
        raise Refused(Reason.BAD_OPTION, message)
    newest_first = sorted(times, key=lambda code: (times[code], code), reverse=True)
    shown = {code: times[code] for code in newest_first[(page - 1) * PAGE_SIZE :][:PAGE_SIZE]}
    return History(_describe(player, shown) if player else [], page, pages, len(times))


def records_of(player: Player) -> list[HeadToHead]:
    """The player's record against each friend, the most raced first.

    Duels are left out because they are with strangers, and classrooms because they hide places.
    """
    own = RaceEntry.objects.filter(player=player, race__kind=RaceKind.FRIENDS, result__hidden=False)
    rows = list(
        RaceEntry.objects.filter(race__in=own.values("race"), result__hidden=False)
        .exclude(player=player)
        .alias(own_rank=Subquery(own.filter(race=OuterRef("race")).values("rank")[:1]))
        .values("player")
        .annotate(
            races=Count("id"),
            won=Count("id", filter=Q(rank__gt=F("own_rank"))),
            lost=Count("id", filter=Q(rank__lt=F("own_rank"))),
        )
        .order_by("-races", "player")[:_FRIENDS_SHOWN]
    )
    listings = read_listings({row["player"] for row in rows})
    return [
        HeadToHead(
            listings[row["player"]].name,
            row["won"],
            row["lost"],
            row["races"] - row["won"] - row["lost"],
        )
        for row in rows
    ]


def _start_times(player: Player) -> dict[str, datetime]:
    """By each match's code: when the player's first round of it began."""
    columns = "code", "first_round", "started_at"
    raced = ArchivedRace.objects.filter(entries__player=player).values_list(*columns)
    rounds = raced.union(player.races_hosted.values_list(*columns)).order_by("-started_at")
    return {first_round or code: started_at for code, first_round, started_at in rounds}


def _describe(player: Player, times: dict[str, datetime]) -> list[PastMatch]:
    rounds = ArchivedRace.objects.filter(Q(code__in=times) | Q(first_round__in=times))
    last = {each.first_round or each.code: each for each in rounds.order_by("started_at")}
    summaries = {code: summary_of(archived) for code, archived in last.items()}
    hidden = read_hidden(each.room for each in summaries.values())
    summaries = {code: without(summary, hidden) for code, summary in summaries.items()}
    own_ids = ids_of(player)

    def is_own(row: TableRow) -> bool:
        return row.racer.is_person and row.racer.player in own_ids

    rivals = {
        code: [row.racer for row in summary.table if not is_own(row)][:_RIVALS_NAMED]
        for code, summary in summaries.items()
    }
    listings = read_listings(
        {each.player for few in rivals.values() for each in few if each.player}
    )
    duels = DuelEntry.objects.filter(player=player, race__in=times).values_list("race", "change")
    changes = {code: round(change) for code, change in duels if change is not None}
    return [
        PastMatch(
            summary=summaries[code],
            started_at=started_at,
            own=next(filter(is_own, summaries[code].table), None),
            is_hosted=last[code].host_id == player.id,
            rivals=[(each, name_in(summaries[code].room, each, listings)) for each in rivals[code]],
            rating_change=changes.get(code),
        )
        for code, started_at in times.items()
    ]
