"""Whether a losing move could have been foreseen, and on which cards and odds."""

import random
import re
from functools import cache
from itertools import islice, permutations

import pytest

from games.engine.cards import card_label
from games.engine.deals import Deal
from games.engine.game import new_game
from games.engine.history import Step
from games.engine.moves import parse_log, parse_move
from games.engine.position import Position, advance
from games.engine.pyramid import places_in, playable_places
from games.engine.rules import CLASSIC, RULE_SETS
from games.solver import foresight, odds
from games.solver.budget import Budget
from games.solver.foresight import judge
from games.solver.odds import Odds, Trial
from games.solver.review import Finding, blamed_step, review, turning_point
from games.solver.solve import solve
from tests.support.decks import DEAD_END, EASY, EASY_LINE, drawn
from tests.support.exhaustive import reachable
from tests.support.losses import EXAMPLES, example, on_sight_game

PLENTY = 2_000_000


@cache
def reviewed(name):
    deal, moves = example(name)
    return review_of(deal, moves)


def log_of(moves):
    return " ".join(f"0:{move}" for move in moves)


def review_of(deal, moves, *start):
    return review(deal.rules.id, deal.deck, log_of(moves), PLENTY, *start)


def blamed(name):
    deal, moves = example(name)
    step, seen = blamed_step(new_game(deal), parse_log(log_of(moves)), reviewed(name))
    return deal, step, step.position.stock & ~seen


def reordered(deal, places, cards):
    laid = dict(zip(places_in(places), cards, strict=True))
    return Deal.of(deal.rules, tuple(laid.get(at, card) for at, card in enumerate(deal.deck)))


def other_orders(deal, unseen):
    chance, cards = random.Random(1), [deal.deck[place] for place in places_in(unseen)]
    while True:
        yield reordered(deal, unseen, chance.sample(cards, len(cards)))


def text_of(sentences):
    return " ".join(map(str, sentences))


@pytest.mark.parametrize(
    ("name", "foreseeable", "has_odds", "words"),
    [
        ("stranded", True, False, "too few partners are left within reach"),
        ("deadlocked", True, False, "out of reach or needed elsewhere"),
        ("known order", True, False, "already seen come in the wrong order"),
        ("unseen did not matter", True, False, "already seen come in the wrong order"),
        ("known order, bonus", True, False, "too late for the best score"),
        ("poor bet", True, True, "a poor bet that put"),
        ("poor bet, bonus", True, True, "keeps the best score in"),
        ("luck", False, True, "bad luck"),
        ("luck, bonus", False, True, "keeps the best score in"),
    ],
)
def test_each_kind_of_loss_has_its_verdict_and_its_reason(name, foreseeable, has_odds, words):
    found = reviewed(name)
    text = text_of(found.explanation)
    assert (found.foreseeable, bool(found.odds)) == (foreseeable, has_odds)
    assert (found.finding is Finding.LOST_BONUS) == name.endswith("bonus")
    assert words in text
    assert bool(found.cards) == foreseeable
    named = set(re.findall(r"\w+[♣♦♥♠]", text)) - {*map(card_label, parse_move(found.move).cards)}
    assert named == {*map(card_label, found.cards)}
    if has_odds:
        assert f"in {found.odds.played} of {found.odds.orders} shuffles" in text


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_judgement_of_a_move_is_the_same_in_any_true_order_of_the_unseen_cards(name):
    deal, step, unseen = blamed(name)
    found = reviewed(name)
    for order in islice(other_orders(deal, unseen), 2):
        again = judge(order, step, ~unseen, found.passes, Budget(PLENTY))
        assert again[:4] == (found.foreseeable, found.explanation[1:], found.cards, found.odds)
    told = text_of([*found.explanation, found.advice])
    assert not [at for at in places_in(unseen) if card_label(deal.deck[at]) in told]


def test_the_examples_cover_every_rule_set():
    assert {example(name)[0].rules.id for name in EXAMPLES} == set(RULE_SETS)


@pytest.mark.parametrize("name", ["luck", "poor bet"])
def test_the_whole_review_is_the_same_in_any_order_that_blames_the_same_move(name):
    deal, step, unseen = blamed(name)
    moves = [*example(name)[1][: step.version + 1], "finish"]
    blaming_it = (
        order
        for order in other_orders(deal, unseen)
        if turning_point("classic", order.deck, log_of(moves), PLENTY)[2:4] == reviewed(name)[2:4]
    )
    for order in islice(blaming_it, 2):
        found = review_of(order, moves)
        assert found._replace(line=(), undos=0) == reviewed(name)._replace(line=(), undos=0)


def test_the_best_pass_of_the_true_order_does_not_sway_the_odds():
    deal, step, unseen = blamed("luck, bonus")
    assert judge(deal, step, ~unseen, 1, Budget()) == judge(deal, step, ~unseen, 2, Budget())


@pytest.mark.parametrize("name", ["deadlocked", "known order", "unseen did not matter"])
def test_no_line_removes_all_the_doomed_cards_and_none_is_only_waiting_on_another(name):
    deal, step, _ = blamed(name)
    doomed = [1 << deal.deck.index(card) for card in reviewed(name).cards]
    shapes = {end.pyramid for end in reachable(deal, advance(deal, step.position, step.move))}
    assert all(shape & sum(doomed) for shape in shapes)
    uncovered = {1 << place for shape in shapes for place in playable_places(shape)}
    assert uncovered >= set(doomed)


def test_cards_seen_and_then_undone_count_but_not_those_seen_after_the_move():
    deal, moves = example("luck")
    assert "recycle" in moves[reviewed("luck").version :]
    after_a_look = review_of(deal, [*["draw"] * 24, "restart", *moves])
    assert after_a_look.move == reviewed("luck").move
    assert (after_a_look.foreseeable, after_a_look.odds) == (True, None)


def test_in_an_endgame_the_whole_stock_is_known():
    deal, step, _ = blamed("luck")
    found = review_of(deal, example("luck")[1][step.version :], step.position)
    assert (found.version, found.foreseeable, found.odds) == (0, True, None)
    assert "the winning" in str(found.advice)


@pytest.mark.parametrize(
    ("deck", "moves"),
    [
        (EASY, EASY_LINE[1:]),
        (EASY, [*["draw"] * 24, "recycle", *EASY_LINE[1:]]),
        (DEAD_END, ["finish"]),
    ],
)
def test_what_holds_of_an_endgame_is_not_said_of_its_deal(deck, moves):
    deal = Deal.of(CLASSIC, deck)
    king = next(card for card in deck[21:28] if card[0] == "K")
    text = text_of(review_of(deal, moves, advance(deal, Position(), parse_move(king))).explanation)
    assert "endgame" in text
    assert "deal" not in text


# The 6♣ can take either 7, and whether the Ace or the 2 is wanted first is anyone's guess.
TOSS = Deal.of(
    CLASSIC,
    drawn("Kc Kd Kh Ac Ks 2c 7c . . 7d" + " ." * 18, stock="6c Qc Jc 6d 3c Tc"),
)
BEFORE_THE_TOSS = Position(0b1001111111, 0b11111 << 29, 1 << 28, recycles=2)


def test_a_coin_toss_is_luck_though_a_king_could_have_been_taken_first():
    move, unseen = parse_move("7c+6c"), BEFORE_THE_TOSS.stock
    verdict = judge(TOSS, Step(BEFORE_THE_TOSS, move, 0), ~unseen, None, Budget())
    after = advance(TOSS, BEFORE_THE_TOSS, move)
    orders = [reordered(TOSS, unseen, cards) for cards in permutations(TOSS.deck[29:34])]
    share = sum(solve(order, after).winnable for order in orders) / len(orders)
    assert verdict.foreseeable is False
    assert verdict.odds.played / verdict.odds.orders == pytest.approx(share, abs=0.1)
    assert verdict.odds.best / verdict.odds.orders == pytest.approx(share, abs=0.1)


def test_a_draw_that_passes_up_a_pair_is_blamed_on_the_odds():
    step = Step(BEFORE_THE_TOSS, parse_move("draw"), 0)
    verdict = judge(TOSS, step, ~BEFORE_THE_TOSS.stock, None, Budget())
    assert verdict.foreseeable
    assert "this draw was a poor bet" in text_of(verdict.sentences)
    assert "6♣" in str(verdict.advice)


@pytest.mark.parametrize(
    ("played", "best", "only_best", "is_poor"),
    [
        (85, 100, 15, False),
        (84, 100, 16, True),
        (10, 20, 10, False),
        (10, 21, 11, True),
        (40, 52, 30, False),
        (0, 4, 4, False),
        (0, 5, 5, True),
        (0, 0, 0, False),
        (60, 20, 5, False),
    ],
)
def test_a_poor_bet_falls_well_short_and_by_more_than_chance(played, best, only_best, is_poor):
    assert Trial(Odds(100, played, best), (), [None] * only_best).is_poor_bet == is_poor


def test_a_close_call_gets_more_orders_than_a_clear_one():
    close = review_of(*on_sight_game("classic", 487))
    assert close.odds.orders > reviewed("luck, bonus").odds.orders == 100


def test_costly_odds_stop_early_but_never_under_thirty_orders(monkeypatch):
    monkeypatch.setattr(odds, "_ENOUGH_WHEN_CLOSE", (400, 1))
    monkeypatch.setattr(odds, "_ENOUGH_WHEN_CLEAR", (100, 1))
    assert review_of(*example("luck")).odds.orders == 30


def test_a_certain_loss_is_foreseeable_even_if_its_cards_cannot_be_named(monkeypatch):
    deal, step, unseen = blamed("known order")
    out_of_budget = judge(deal, step, ~unseen, None, Budget(0))
    assert (out_of_budget.foreseeable, out_of_budget.cards) == (True, ())
    monkeypatch.setattr(foresight, "_MOST_CARDS_NAMED", 0)
    assert judge(deal, step, ~unseen, None, Budget()) == out_of_budget


def test_a_draw_is_said_to_pass_up_the_waste_card_and_not_a_king_that_stays():
    found = review_of(TOSS, ["draw"], BEFORE_THE_TOSS)
    assert (found.line[0], found.foreseeable) == ("Ks", True)
    assert re.match("The winning line takes 7. \\+ 6♣ before", str(found.advice))


def test_a_budget_that_finds_the_move_but_not_the_odds_gives_no_guess():
    deal, step, _ = blamed("luck")
    log = log_of(example("luck")[1])
    enough = next(
        positions
        for positions in (2**power for power in range(6, 20))
        if turning_point("classic", deal.deck, log, positions).move
    )
    found = review("classic", deal.deck, log, enough)
    assert (found.version, found.foreseeable, found.odds) == (step.version, None, None)
    assert "too tangled" in text_of(found.explanation)
