"""The one main button in which a result or a review ends."""

from collections.abc import Mapping
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from frontend.pages.daily_state import load_attempt
from games import clock
from games.models import Player
from games.play.saved import find_result
from games.play.stars import Ascent, ascent_of
from games.play.terms import Terms


class NextStep(NamedTuple):
    label: str
    path: str
    fields: Mapping[str, str] = {}
    is_link: bool = False
    """If not, the button posts a form with `fields`, which begins a game."""


def step_after(terms: Terms, player: Player | None, *, is_own: bool) -> NextStep:
    """Uses SQL."""
    if terms.race and is_own:
        return NextStep(_("Back to the race"), reverse("race", args=[terms.race]), is_link=True)
    if terms.stage:
        saved = find_result(terms.id) if is_own else None
        if player and saved and saved.stars:
            return step_up(ascent_of(player.id)._replace(latest=terms.stage))
        label = _("Try stage %(number)s afresh") % {"number": terms.stage}
        return NextStep(label, reverse("stage", args=[terms.stage]))
    if terms.day is None:
        return _new_deal({"rules": terms.rules, "difficulty": terms.difficulty})
    attempt = load_attempt(player, clock.today())
    if attempt is None or not (attempt.saved or attempt.game_id == terms.id):
        return NextStep(_("Play today's daily"), reverse("daily"))
    if terms.day < clock.today():
        calendar = reverse("daily", query={"month": f"{terms.day:%Y-%m}"}, fragment="calendar")
        return NextStep(_("Choose another day"), calendar, is_link=True)
    return step_up(ascent_of(player.id if player else None))


def step_up(ascent: Ascent) -> NextStep:
    """The Climb's next stage, or a new deal if there is none."""
    stage = ascent.next_stage
    if stage is None:
        return _new_deal({})
    label = _("Climb to stage %(number)s") % {"number": stage.number}
    return NextStep(label, reverse("stage", args=[stage.number]))


def _new_deal(choices: Mapping[str, str]) -> NextStep:
    return NextStep(_("Play a new deal"), reverse("play"), choices)
