"""The score of a position, and the parts that add up to it."""

from games.engine.position import Position, is_won
from games.engine.pyramid import PLACES, rows_emptied
from games.engine.rules import RuleSet
from games.phrases import Phrase, phrase

_PART_NAMES = (
    phrase("Starting score"),
    phrase("Pyramid cards"),
    phrase("Cards removed"),
    phrase("Pairs and Kings"),
    phrase("Rows emptied"),
    phrase("Cards turned"),
    phrase("Recycles"),
    phrase("Clear bonus"),
)


def score(rules: RuleSet, position: Position) -> int:
    return sum(_parts(rules, position))


def score_parts(rules: RuleSet, position: Position) -> list[tuple[Phrase, int]]:
    named = zip(_PART_NAMES, _parts(rules, position), strict=True)
    return [(name, points) for name, points in named if points]


def clear_bonus(rules: RuleSet, recycles: int) -> int:
    bonuses = rules.scoring.clear
    return bonuses[min(recycles, len(bonuses) - 1)]


def _parts(rules: RuleSet, position: Position) -> tuple[int, ...]:
    pyramid, stock, waste, recycles, removals, cards_turned = position
    scoring = rules.scoring
    return (
        scoring.start,
        scoring.per_pyramid_card * (PLACES - pyramid.bit_count()),
        scoring.per_card * (52 - (pyramid | stock | waste).bit_count()),
        scoring.per_removal * removals,
        sum(scoring.rows[: rows_emptied(pyramid)]),
        scoring.per_card_turned * cards_turned,
        scoring.per_recycle * recycles,
        clear_bonus(rules, recycles) if is_won(rules, position) else 0,
    )
