"""What one duel does to a player's skill. A rating is the estimate, rounded."""

from typing import NamedTuple

from openskill.models import PlackettLuce

from games.races.room import Skill

# openskill's usual proportions, 40 times over and moved to 1,500, so that ratings look familiar.
NEWCOMER = Skill(mu=1500, sigma=1000 / 3)
MOST_GAINED_FROM_ONE = 200
"""The most that a rating can gain in a day from one opponent and their ghosts, net of losses."""

_MODEL = PlackettLuce(mu=NEWCOMER.mu, sigma=NEWCOMER.sigma, beta=500 / 3, tau=10 / 3)


class Rated(NamedTuple):
    skill: Skill
    is_limited: bool


def after_duel(own: Skill, opponent: Skill, outcome: int, gained_today: float = 0) -> Rated:
    """`outcome` is 1 for a win, 0 for a tie and -1 for a loss."""
    teams = [[_MODEL.rating(mu=each.mu, sigma=each.sigma)] for each in (own, opponent)]
    (rated,), _ = _MODEL.rate(teams, ranks=[1 + (outcome < 0), 1 + (outcome > 0)])
    most = own.mu + max(0, MOST_GAINED_FROM_ONE - gained_today)
    return Rated(Skill(mu=min(rated.mu, most), sigma=rated.sigma), rated.mu > most)
