"""The six rule sets, as values."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from games.phrases import Phrase, phrase
from games.refusals import Reason, Refused


class EarlyStuck(Enum):
    """When a game that could still turn cards is stuck all the same."""

    NEVER = auto()
    NO_MATCH_LEFT = auto()
    NO_REMOVAL_IN_REACH = auto()


@dataclass(frozen=True, slots=True, kw_only=True)
class Scoring:
    start: int = 0
    per_pyramid_card: int = 0
    per_card: int = 0
    per_removal: int = 0
    per_card_turned: int = 0
    per_recycle: int = 0
    rows: tuple[int, ...] = ()
    """The bonus for each row emptied, bottom row first."""
    clear: tuple[int, ...] = (0,)
    """The bonus for a win in the first pass, the second, and so on. The last one repeats."""


@dataclass(frozen=True, slots=True, kw_only=True)
class RuleSet:
    id: str
    name: Phrase
    scoring: Scoring
    passes: int | None = 3
    draw: int = 1
    open_stock: bool = False
    must_remove_all: bool = False
    undo_memory: int | None = None
    early_stuck: EarlyStuck = EarlyStuck.NEVER


CLASSIC = RuleSet(
    id="classic",
    name=phrase("Classic"),
    scoring=Scoring(per_pyramid_card=5, rows=(25,) * 7, clear=(500, 400, 300, 200, 100)),
    early_stuck=EarlyStuck.NO_MATCH_LEFT,
)
RELAXED = replace(CLASSIC, id="relaxed", name=phrase("Relaxed"), passes=None)
THIRTEENS = RuleSet(
    id="thirteens",
    name=phrase("Thirteens"),
    scoring=Scoring(per_removal=13, clear=(100,)),
    undo_memory=40,
)
OPEN_STOCK = RuleSet(
    id="open-stock",
    name=phrase("Open Stock"),
    scoring=Scoring(per_removal=5, rows=(25, 50, 75, 100, 150, 250, 500)),
    open_stock=True,
)
STRICT = RuleSet(
    id="strict",
    name=phrase("Strict"),
    scoring=Scoring(per_card=1),
    passes=1,
    open_stock=True,
    must_remove_all=True,
)
DRAW_THREE = RuleSet(
    id="draw-three",
    name=phrase("Draw Three"),
    scoring=Scoring(start=-28, per_removal=13, per_card_turned=-1, per_recycle=-5),
    passes=None,
    draw=3,
    early_stuck=EarlyStuck.NO_REMOVAL_IN_REACH,
)

CORE_RULE_SETS = (CLASSIC, RELAXED, THIRTEENS, OPEN_STOCK)
"""The rule sets that have difficulty levels and can be raced."""
RULE_SETS = {rules.id: rules for rules in (*CORE_RULE_SETS, STRICT, DRAW_THREE)}


def parse_rules(text: object) -> RuleSet:
    if isinstance(text, str) and text in RULE_SETS:
        return RULE_SETS[text]
    raise Refused(
        Reason.BAD_OPTION, "The rule set must be one of: %(choices)s.", choices=", ".join(RULE_SETS)
    )
