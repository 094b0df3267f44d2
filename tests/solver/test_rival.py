"""Computer rivals play as people do."""

import random
from dataclasses import replace
from functools import cache

import pytest

from games.engine.deals import Deal
from games.engine.game import Status, new_game, play, replay
from games.engine.moves import RESTART, UNDO
from games.engine.pyramid import PLACES
from games.engine.rules import CLASSIC, CORE_RULE_SETS
from games.races.ghosts import ghost_log
from games.races.room import Entrant, Pace
from games.solver.dealer import prove_deal
from games.solver.difficulty import Difficulty
from games.solver.rival import Temper, play_like_a_person
from tests.races.test_room import EMPTY
from tests.support.decks import game_of


@cache
def hard_decks():
    return [prove_deal("classic", Difficulty.HARD, b"%d" % seed) for seed in range(30)]


def logs_of(pace, rules=CLASSIC):
    rooms = (
        replace(EMPTY, code=str(code), rules=rules.id, deck=deck, line="")
        for code, deck in enumerate(hard_decks())
    )
    return [(room.deck, ghost_log(room, Entrant(pace=pace))) for room in rooms]


@pytest.mark.parametrize("rules", CORE_RULE_SETS, ids=lambda rules: rules.id)
def test_it_plays_legally_to_an_end_backs_up_and_sometimes_fails(rules):
    logs = logs_of(Pace.STEADY, rules)
    assert logs == logs_of(Pace.STEADY, rules)
    ends = {replay(game_of(deck, rules.id), log).status for deck, log in logs}
    assert ends == {Status.WON, Status.FINISHED}
    assert {UNDO, RESTART} <= {move for _, log in logs for _, move in log}


def test_each_pace_is_quicker_and_surer_than_the_one_before():
    def figures(pace):
        games = [replay(game_of(deck), log) for deck, log in logs_of(pace)]
        ms_a_move = sum(each.time_ms for each in games) / sum(each.version for each in games)
        return ms_a_move, sum(each.status is Status.WON for each in games)

    times, clears = zip(*map(figures, Pace), strict=True)
    assert [each / times[2] for each in times] == pytest.approx([3.75, 2, 1], rel=0.1)
    assert clears[0] < clears[2]


@pytest.mark.parametrize("rules", CORE_RULE_SETS, ids=lambda rules: rules.id)
def test_the_order_of_unseen_cards_changes_nothing_until_one_is_seen(rules):
    def until_seen(deck, place):
        game, moves = new_game(Deal.of(rules, deck)), []
        for move in play_like_a_person(game.deal, Temper(0.6, 0.5), random.Random(1)):
            if game.seen >> place & 1:
                break
            game = play(game, move, 0)
            moves.append(move)
        return moves

    place = PLACES + 12
    for deck in hard_decks():
        assert until_seen(deck, place) == until_seen(deck[:place] + deck[: place - 1 : -1], place)
