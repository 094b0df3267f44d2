"""Says why the move that a review blames was a mistake."""

from games.engine.cards import card_label
from games.engine.deals import Deal
from games.engine.game import Step
from games.engine.moves import DRAW, Move, move_label
from games.engine.position import advance
from games.engine.pyramid import places_in
from games.phrases import Phrase, phrase
from games.solver.layout import Layout


def explain(deal: Deal, step: Step, line: tuple[Move, ...]) -> Phrase:
    """`line` wins from the position in which `step` was played."""
    if not step.move.cards:
        return _passed_up(step.move, line[0])
    played = move_label(step.move)
    layout, after = Layout(deal), advance(deal, step.position, step.move)
    if stranded := layout.stranded(after.pyramid, layout.counts(after.stock | after.waste)):
        return phrase(
            "After %(played)s, the pyramid's %(cards)s can never all be paired: "
            "the partners they need are gone or lie in each other's way.",
            played=played,
            cards=", ".join(card_label(deal.deck[place]) for place in places_in(stranded)),
        )
    # A talon card says the most: it was spent on the wrong partner.
    spent = max(step.move.cards, key=deal.deck.index)
    later_use = next((move for move in line if spent in move.cards), step.move)
    if partners := set(later_use.cards) - set(step.move.cards):
        return phrase(
            "%(played)s was the wrong pair: the winning line keeps %(kept)s for %(partner)s.",
            played=played,
            kept=card_label(spent),
            partner=card_label(partners.pop()),
        )
    return _too_soon(step.move, line[0])


def _passed_up(played: Move, better: Move) -> Phrase:
    if played is DRAW:
        return phrase(
            "Drawing passed up %(better)s, and that chance does not come back in time.",
            better=move_label(better),
        )
    return phrase(
        "Recycling passed up %(better)s, and that chance does not come back in time.",
        better=move_label(better),
    )


def _too_soon(played: Move, better: Move) -> Phrase:
    label = move_label(played)
    if better.cards:
        return phrase(
            "%(played)s had to wait: the winning move was %(better)s.",
            played=label,
            better=move_label(better),
        )
    if better is DRAW:
        return phrase("%(played)s had to wait: the winning move was to draw.", played=label)
    return phrase("%(played)s had to wait: the winning move was to recycle.", played=label)
