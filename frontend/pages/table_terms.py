"""A game's title and rules, as its table shows them and its script needs them."""

from dataclasses import asdict

from django.utils.translation import gettext as _

from games.deals import dailies
from games.engine.position import Position
from games.engine.pyramid import ROW_OF
from games.engine.rules import RULE_SETS, RuleSet
from games.models import Kind
from games.play.terms import Terms
from games.web.wording import words

_FEWEST_ROWS = 4  # Or the pyramid would be narrower than the piles under it.


def title_of(terms: Terms) -> str:
    if terms.stage:
        return _("Stage %(number)s") % {"number": terms.stage}
    if terms.day is None:
        return words(RULE_SETS[terms.rules].name)
    number = {"number": dailies.number_of(terms.day)}
    if terms.kind is Kind.DAILY:
        return _("Daily #%(number)s") % number
    return _("Daily #%(number)s, unranked") % number


def table_rules(rules: RuleSet) -> dict[str, object]:
    """What the browser needs to lay out and play a game."""
    return {
        "id": rules.id,
        "name": words(rules.name),
        "passes": rules.passes,
        "draw": rules.draw,
        "openStock": rules.open_stock,
        "mustRemoveAll": rules.must_remove_all,
        "undoMemory": rules.undo_memory,
        "earlyStuck": rules.early_stuck.name.lower(),
        "scoring": asdict(rules.scoring),
    }


def rules_of(terms: Terms) -> dict[str, object]:
    return table_rules(RULE_SETS[terms.rules]) | rows_of(terms.endgame)


def rows_of(endgame: tuple[int, ...]) -> dict[str, object]:
    """An endgame has fewer rows, which leaves room for larger cards."""
    if not endgame:
        return {}
    return {"rows": max(_FEWEST_ROWS, ROW_OF[Position(*endgame).pyramid.bit_length() - 1] + 1)}
