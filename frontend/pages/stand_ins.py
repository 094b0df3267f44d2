"""The pages that the service worker shows when the server cannot be reached.

They hold nothing of any player's, so a device may keep them whoever uses it next.
"""

from django.http import HttpRequest
from django.template.loader import render_to_string

from frontend import preferences
from frontend.pages.climb import map_context
from frontend.pages.home import practice_choices
from frontend.pages.table_terms import rows_of, table_rules
from games.deals.climb import CHAPTERS, Stage, stages
from games.engine.rules import CLASSIC, RULE_SETS
from games.play.stars import Ascent
from games.web.wording import words


def stand_in_pages() -> dict[str, str]:
    ascent = Ascent({})
    choices = practice_choices(CLASSIC, None)
    return {
        "home": _render("offline/home.html", {"ascent": ascent, **choices}),
        "rules": _render("rules.html", {}),
        "climb": _render("climb.html", map_context(ascent)),
        "notice": _render("offline/notice.html", {}),
        "table": stand_in_table(),
    }


def stand_in_table() -> str:
    setup = {
        "ruleSets": {rules.id: table_rules(rules) for rules in RULE_SETS.values()},
        "stages": list(map(_describe, stages())),
        "chapters": [{"name": words(it.name), "lesson": words(it.lesson)} for it in CHAPTERS],
    }
    # The script writes in the game's own title and figures.
    variants = {
        "practice": (None, {}),
        "stage": (stages()[-1], {}),
        "endgame": (stages()[0], {"endgame": True}),
    }
    return _render("offline/table.html", {"variants": variants}, **setup)


def _describe(stage: Stage) -> dict[str, object]:
    return rows_of(stage.endgame) | {
        "number": stage.number,
        "chapter": stage.chapter.number,
        "fewestPasses": stage.fewest_passes,
        "deck": " ".join(stage.deck),
        "endgame": stage.endgame,
    }


def _render(template: str, context: dict[str, object], **setup: object) -> str:
    shared = {
        "is_stand_in": True,
        "csrf_token": "unknown",  # The script takes it from the cookie.
        "setup": {"choices": preferences.CHOICES, **setup},
    }
    return render_to_string(template, shared | context, HttpRequest())
