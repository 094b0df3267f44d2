"""A seeker's opponent when no other person is looking: a ghost, or else a computer rival."""

import random
from typing import NamedTuple

from games.engine.cards import Deck
from games.formats import FORMAT
from games.models import DuelEntry, Result
from games.races.room import Entrant, Pace, Skill

NEAR = 400
"""How far a ghost's rating may be from the player's."""
_AS_NEAR = 50
"""Ghosts within this of the nearest are drawn by lot, so that the next deal cannot be foretold."""
_LOOKED_AT = 20
_PACE_BELOW = ((1400, Pace.STROLL), (1700, Pace.STEADY))


class Ghost(NamedTuple):
    entrant: Entrant
    deck: Deck


def find_ghost(player_id: int, skill: Skill, also_had: list[Deck]) -> Ghost | None:
    """The ghost of another player's duel, on a deal that this player has never had. Uses SQL."""
    ghosts = (
        DuelEntry.objects.filter(makes_a_ghost=True, result__hidden=False, format__lte=FORMAT)
        .exclude(player=player_id)
        .exclude(player__rating__hidden=True)
        .exclude(result__deck__in=Result.objects.filter(player=player_id).values("deck"))
        .exclude(result__deck__in=[" ".join(deck) for deck in also_had])
    )
    above = ghosts.filter(mu__range=(skill.mu, skill.mu + NEAR)).order_by("mu")
    below = ghosts.filter(mu__gte=skill.mu - NEAR, mu__lt=skill.mu).order_by("-mu")
    gaps = {each: abs(each.mu - skill.mu) for each in (*above[:_LOOKED_AT], *below[:_LOOKED_AT])}
    if not gaps:
        return None
    chosen = random.choice([e for e, gap in gaps.items() if gap <= min(gaps.values()) + _AS_NEAR])
    entrant = Entrant(
        player=chosen.player_id,
        ghost_log=chosen.result.log,
        ghost_of=chosen.result.game_id,
        skill=Skill(mu=chosen.mu, sigma=chosen.sigma),
        ready=True,
    )
    return Ghost(entrant, tuple(chosen.result.deck.split()))


def computer_rival(skill: Skill) -> Entrant:
    pace = next((pace for limit, pace in _PACE_BELOW if skill.mu < limit), Pace.SWIFT)
    return Entrant(pace=pace, ready=True)
