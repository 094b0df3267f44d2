"""The words for values that are stored and sent in English, such as `easy` or `won`."""

from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.contests.reactions import Reaction
from games.engine.game import Status
from games.races.room import Pace
from games.solver.difficulty import Difficulty
from leaderboards.medals import Medal

if TYPE_CHECKING:
    from django_stubs_ext import StrPromise

LABELS: dict[str, "StrPromise"] = {
    Difficulty.EASY: _("Easy"),
    Difficulty.MEDIUM: _("Medium"),
    Difficulty.HARD: _("Hard"),
    Difficulty.WINNABLE: _("Winnable"),
    Difficulty.RANDOM: _("Random"),
    Pace.STROLL: _("Stroll"),
    Pace.STEADY: _("Steady"),
    Pace.SWIFT: _("Swift"),
    Reaction.WELL_PLAYED: _("Well played!"),
    Reaction.KEEP_GOING: _("Keep going!"),
    Reaction.SO_CLOSE: _("So close!"),
    Reaction.WOW: _("Wow!"),
    Medal.GOLD: _("Gold medal"),
    Medal.SILVER: _("Silver medal"),
    Medal.BRONZE: _("Bronze medal"),
    Status.WON: pgettext_lazy("how a game ended", "Won"),
    Status.STUCK: pgettext_lazy("how a game ended", "Stuck"),
    Status.FINISHED: pgettext_lazy("how a game ended", "Finished"),
}
