"""What a game of the Climb earns, and how far a player has climbed."""

from collections.abc import Mapping
from typing import NamedTuple

from django.db.models import Max

from games.deals.climb import Stage, stages
from games.engine.game import GameResult
from games.models import Player, Result

MOST_STARS = 3


class Stars(NamedTuple):
    cleared: bool = False
    nothing_taken_back: bool = False
    fewest_passes: bool = False


class Ascent(NamedTuple):
    """A player's stars. They are read from results, so a merge or a deletion needs no more work."""

    stars: Mapping[int, int]
    """The stars of the best game of each stage, by its number. Stages with none are left out."""
    latest: int = 0
    """The stage that earned a star most recently."""

    @property
    def total(self) -> int:
        return sum(self.stars.values())

    @property
    def next_stage(self) -> Stage | None:
        """The first stage after the latest that has no stars, going round from the top to 1.

        If all have some, it is the first that lacks one. None if every star has been won.
        """
        onwards = (*stages()[self.latest :], *stages()[: self.latest])
        unfinished = [each for each in onwards if self.stars.get(each.number) != MOST_STARS]
        return min(unfinished, key=lambda stage: stage.number in self.stars, default=None)


def stars_for(stage: Stage, result: GameResult, *, helped: bool) -> Stars:
    if helped or not result.cleared:
        return Stars()
    return Stars(True, not result.taken_back, result.position.recycles < stage.fewest_passes)


def ascent_of(player_id: int | None) -> Ascent:
    """Reads a player's stars. Uses SQL."""
    if player_id is None:
        return Ascent({})
    starred = Result.objects.filter(player_id=player_id, stars__gt=0).values("stage")
    best = starred.annotate(most=Max("stars"), last=Max("started_at")).order_by("last")
    stars = {stage: most for stage, most in best.values_list("stage", "most") if stage}
    return Ascent(stars, next(reversed(stars), 0))


def export_stars(player: Player) -> dict[str, object]:
    stars = sorted(ascent_of(player.id).stars.items())
    return {"climb": [{"number": number, "stars": count} for number, count in stars]}
