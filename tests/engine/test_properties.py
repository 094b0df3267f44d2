import json
import random
import re
from itertools import pairwise

from hypothesis import given

from games.engine.cards import ORDERED_DECK
from games.engine.deals import Deal
from games.engine.game import Status, new_game, play, replay
from games.engine.moves import UNDO, log_text, parse_log, removal
from games.engine.position import is_won
from games.engine.pyramid import places_in
from games.engine.snapshot import snapshot
from games.refusals import Refused
from tests.support.exhaustive import reachable
from tests.support.strategies import random_games


@given(random_games)
def test_cards_are_conserved(played):
    for game in played[0]:
        state = snapshot(game)
        stock = [game.deal.deck[place] for place in places_in(game.position.stock)]
        removed = [card for step in game.steps for card in step.move.cards]
        on_show = [card for card in state["pyramid"] if card] + state["waste"]
        assert sorted(on_show + stock + removed) == sorted(ORDERED_DECK)


@given(random_games)
def test_undo_inverts_each_move(played):
    games, log = played
    for (before, game), (_, move) in zip(pairwise(games), log, strict=True):
        if move is not UNDO and not game.is_final:
            undone = play(game, UNDO, game.time_ms)
            assert undone[:5] == before[:5]


@given(random_games)
def test_a_stored_log_replays_to_the_same_game(played):
    games, log = played
    assert replay(games[0], parse_log(log_text(log))) == games[-1]


@given(random_games)
def test_stuck_means_that_no_way_of_playing_on_removes_a_pyramid_card(played):
    for game in played[0]:
        if game.status is Status.STUCK:
            for position in reachable(game.deal, game.position):
                assert position.pyramid == game.position.pyramid
                assert not is_won(game.deal.rules, position)


@given(random_games)
def test_following_hints_comes_to_an_end(played):
    game = played[0][len(played[0]) // 3]
    for _ in range(800):
        if game.hint:
            game = play(game, game.hint, 0)
    assert game.status in (Status.WON, Status.STUCK)


def _with_unseen_cards_shuffled(game):
    deck, hidden = list(game.deal.deck), places_in(game.position.stock & ~game.seen)
    for place, card in zip(
        hidden, random.Random(1).sample([deck[p] for p in hidden], len(hidden)), strict=True
    ):
        deck[place] = card
    return new_game(Deal.of(game.deal.rules, tuple(deck)))


def _answer(game, move):
    try:
        return snapshot(play(game, move, 0))
    except Refused as refusal:
        return refusal.args


@given(random_games)
def test_the_order_of_unseen_cards_changes_no_snapshot_and_no_refusal(played):
    games, log = played[0][:12], played[1][:11]
    if games[0].deal.rules.draw > 1:  # Its rule for being stuck looks through the whole stock.
        return
    twin = _with_unseen_cards_shuffled(games[-1])
    for version, game in enumerate(games):
        assert snapshot(replay(twin, log[:version])) == snapshot(game)
    twin = replay(twin, log)
    for place in places_in(games[-1].position.stock & ~games[-1].seen):
        move = removal(games[0].deal.deck[place])
        assert _answer(twin, move) == _answer(games[-1], move)


@given(random_games)
def test_a_snapshot_names_only_cards_that_have_been_face_up(played):
    shown = set(played[0][0].deal.deck[:28])
    for game in played[0]:
        stock = places_in(game.position.stock)[: game.deal.rules.open_stock]
        shown |= {game.deal.deck[place] for place in places_in(game.position.waste) + stock}
        assert set(re.findall(r"\b[A2-9TJQK][cdhs]\b", json.dumps(snapshot(game)))) <= shown
