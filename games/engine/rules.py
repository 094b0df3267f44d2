"""The six rule sets, as values."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from games.refusals import Reason, Refused


class EarlyStuck(Enum):
    """When a game that could still turn cards is stuck all the same."""

    NEVER = auto()
    NO_MATCH_LEFT = auto()
    NO_REMOVAL_IN_REACH = auto()


@dataclass(frozen=True, slots=True)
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


@dataclass(frozen=True, slots=True)
class RuleSet:
    id: str
    name: str
    scoring: Scoring
    passes: int | None = 3
    draw: int = 1
    open_stock: bool = False
    must_remove_all: bool = False
    undo_memory: int | None = None
    early_stuck: EarlyStuck = EarlyStuck.NEVER


CLASSIC = RuleSet(
    "classic",
    "Classic",
    Scoring(per_pyramid_card=5, rows=(25,) * 7, clear=(500, 400, 300, 200, 100)),
    early_stuck=EarlyStuck.NO_MATCH_LEFT,
)
RELAXED = replace(CLASSIC, id="relaxed", name="Relaxed", passes=None)
THIRTEENS = RuleSet("thirteens", "Thirteens", Scoring(per_removal=13, clear=(100,)), undo_memory=40)
OPEN_STOCK = RuleSet(
    "open-stock",
    "Open Stock",
    Scoring(per_removal=5, rows=(25, 50, 75, 100, 150, 250, 500)),
    open_stock=True,
)
STRICT = RuleSet(
    "strict", "Strict", Scoring(per_card=1), passes=1, open_stock=True, must_remove_all=True
)
DRAW_THREE = RuleSet(
    "draw-three",
    "Draw Three",
    Scoring(start=-28, per_removal=13, per_card_turned=-1, per_recycle=-5),
    passes=None,
    draw=3,
    early_stuck=EarlyStuck.NO_REMOVAL_IN_REACH,
)

CORE_RULE_SETS = (CLASSIC, RELAXED, THIRTEENS)
"""The rule sets that have difficulty levels and can be raced."""
RULE_SETS = {rules.id: rules for rules in (*CORE_RULE_SETS, OPEN_STOCK, STRICT, DRAW_THREE)}


def parse_rules(text: object) -> RuleSet:
    if isinstance(text, str) and text in RULE_SETS:
        return RULE_SETS[text]
    raise Refused(Reason.BAD_OPTION, f"The rule set must be one of: {', '.join(RULE_SETS)}.")
