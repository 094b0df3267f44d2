"""The sentences in which a review explains why a move lost."""

from itertools import takewhile

from games.engine.cards import Card, card_label, listed_cards
from games.engine.deals import Deal
from games.engine.history import Step
from games.engine.moves import DRAW, RECYCLE, Move, move_label
from games.engine.pyramid import PLACES
from games.phrases import Phrase, counted, phrase
from games.solver.odds import Odds

_AS_NOUN = {DRAW: phrase("this draw"), RECYCLE: phrase("this recycle")}


def stranded(played: Move, cards: tuple[Card, ...]) -> Phrase:
    return phrase(
        "After %(played)s, too few partners are left within reach for the pyramid's %(cards)s.",
        played=_named(played),
        cards=listed_cards(cards),
    )


def deadlocked(played: Move, cards: tuple[Card, ...]) -> Phrase:
    return counted(
        "After %(played)s, the pyramid's %(cards)s can never be paired: "
        "its partners are gone, out of reach or needed elsewhere.",
        "After %(played)s, at least one of the pyramid's %(cards)s must go unpaired: "
        "their partners are gone, out of reach or needed elsewhere.",
        len(cards),
        played=_named(played),
        cards=listed_cards(cards),
    )


def out_of_time(played: Move, cards: tuple[Card, ...], for_bonus: bool) -> Phrase:
    if not cards:
        return phrase(
            "After %(played)s, the cards already seen come in the wrong order.",
            played=_named(played),
        )
    if for_bonus:
        return counted(
            "After %(played)s, the stock's known order brings the %(cards)s a partner "
            "too late for the best score.",
            "After %(played)s, the stock's known order brings partners for the %(cards)s "
            "too late for the best score.",
            len(cards),
            played=_named(played),
            cards=listed_cards(cards),
        )
    return counted(
        "After %(played)s, the %(cards)s can never be paired: "
        "the cards already seen come in the wrong order.",
        "After %(played)s, at least one of the %(cards)s must go unpaired: "
        "the cards already seen come in the wrong order.",
        len(cards),
        played=_named(played),
        cards=listed_cards(cards),
    )


def pass_too_many(number: int) -> Phrase:
    return phrase("This recycle began pass %(number)s, which was not needed.", number=number)


def bad_luck() -> Phrase:
    return phrase(
        "That was bad luck: it hung on cards not yet seen, and no move was clearly better."
    )


def poor_bet(played: Move, cards: tuple[Card, ...]) -> Phrase:
    if not cards:
        return phrase("On the cards seen, %(played)s was a poor bet.", played=_named(played))
    return phrase(
        "On the cards seen, %(played)s was a poor bet that put the %(cards)s at risk.",
        played=_named(played),
        cards=listed_cards(cards),
    )


def chances(odds: Odds, for_bonus: bool) -> Phrase:
    if for_bonus:
        return phrase(
            "The move keeps the best score in %(played)s of %(orders)s shuffles of the unseen "
            "cards, and the best other move in %(best)s.",
            played=odds.played,
            orders=odds.orders,
            best=odds.best,
        )
    return phrase(
        "The move wins in %(played)s of %(orders)s shuffles of the unseen cards, "
        "and the best other move in %(best)s.",
        played=odds.played,
        orders=odds.orders,
        best=odds.best,
    )


def best_bet(moves: tuple[Move, ...]) -> Phrase:
    way = move_label(moves[0])
    for move in moves[1:]:
        way = phrase("%(first)s, then %(second)s", first=way, second=move_label(move))
    return phrase("The best bet: %(moves)s.", moves=way)


def better_way(deal: Deal, step: Step, line: tuple[Move, ...]) -> Phrase:
    """Says what `line` does better than `step`, from whose position it wins.

    It may name any card, so use it only if the player had seen the whole stock.
    """
    if not step.move.cards:
        return _passed_up(deal, line)
    played = move_label(step.move)
    # Prefer to name a card from the stock or waste, as the one that went to the wrong partner.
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


def _passed_up(deal: Deal, line: tuple[Move, ...]) -> Phrase:
    # Turning a card takes away only the chance to use the one that lay on top.
    at_once = takewhile(lambda move: move.cards, line)
    from_talon = (move for move in at_once if max(map(deal.deck.index, move.cards)) >= PLACES)
    return phrase(
        "The winning line takes %(better)s before it turns another card.",
        better=move_label(next(from_talon, line[0])),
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


def _named(move: Move) -> str | Phrase:
    return _AS_NOUN.get(move) or move_label(move)
