"""How a player's recent games ended, and the share of them lost to foreseeable mistakes."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from games.engine.game import Status
from games.models import Blame, Result

GAMES_COVERED = 20
_LOST_TO: dict[int | None, str] = {
    Blame.FORESEEABLE: "foreseeable",
    Blame.LUCK: "luck",
    Blame.NO_MOVE: "no-move",
    None: "unreviewed",
}
_LABELS = {
    "foreseeable": _("Foreseeable mistake"),
    "luck": _("Bad luck"),
    "no-move": _("No move blamed"),
    "unreviewed": _("Lost, not yet reviewed"),
    "won": _("Won"),
}


class OutcomeChart(NamedTuple):
    games: dict[str, str]
    """Each game's outcome by its id, the newest first."""

    @property
    def key(self) -> list[tuple[str, object, int]]:
        """The chart's legend: each outcome, with its label and its number of games."""
        return [(outcome, label, self._games_of(outcome)) for outcome, label in _LABELS.items()]

    @property
    def unreviewed(self) -> int:
        return self._games_of("unreviewed")

    @property
    def percent(self) -> int:
        """The share lost to foreseeable mistakes. A half rounds up, as in the page's script."""
        return int(100 * self._games_of("foreseeable") / len(self.games) + 0.5)

    def _games_of(self, outcome: str) -> int:
        return list(self.games.values()).count(outcome)


def recent_outcomes(player_id: int) -> OutcomeChart:
    """Uses SQL. A game that is only stuck may yet be won, so it is left out."""
    final = Result.objects.filter(
        player_id=player_id, status__in=(Status.WON, Status.FINISHED), helped=False, stage=None
    )
    rows = final.order_by("-started_at").values_list("game_id", "status", "blame")[:GAMES_COVERED]
    return OutcomeChart(
        {game: "won" if status == Status.WON else _LOST_TO[blame] for game, status, blame in rows}
    )
