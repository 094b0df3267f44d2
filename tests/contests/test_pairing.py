"""Who is paired with whom, and what duels do to skill."""

import random
from collections import Counter
from statistics import correlation

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.contests import pairing
from games.contests.skill import MOST_GAINED_FROM_ONE, NEWCOMER, after_duel


def run(arrivals, until=12_000, silent=()):
    """By player: whom they got and when. `arrivals` has each one's rating and time of asking."""
    queue = {}
    for now in range(0, until, 250):
        for player, (rating, since) in arrivals.items():
            if now == since:
                queue = pairing.enter(queue, now, player=player, rating=rating, instead_of="")
            elif player not in silent:
                queue = pairing.stay(queue, now, player=player)
        queue = pairing.pair_up(queue, now)
    return {
        player: (sorted(pairing.players_in(each.pairing)), int(each.pairing.split()[0]))
        for player, each in queue.items()
        if each.pairing
    }


def test_the_nearest_in_rating_are_paired_and_the_odd_one_waits_ten_seconds():
    found = run({1: (1500, 0), 2: (1900, 0), 3: (1520, 500)})
    assert found == {1: ([1, 3], 1250), 3: ([1, 3], 1250), 2: ([2], 10_000)}


def test_anyone_will_do_in_the_end():
    assert run({1: (900, 0), 2: (2500, 3000)})[1] == ([1, 2], 8000)


def test_someone_is_kept_for_a_nearer_match_but_not_past_the_others_ten_seconds():
    assert run({1: (1000, 0), 2: (1500, 8000), 3: (1510, 8000)})[2] == ([2, 3], 9250)
    assert run({1: (1000, 0), 2: (1500, 9500), 3: (1510, 9500)})[2] == ([1, 2], 10_000)


def test_someone_whose_worker_has_died_is_not_paired_and_is_forgotten():
    arrivals = {1: (1500, 0), 2: (1500, 3000)}
    assert run(arrivals, 14_000, silent={1}) == {2: ([2], 13_000)}
    assert pairing.pair_up(pairing.enter({}, 0, player=1, rating=0, instead_of=""), 30_000) == {}


@given(st.lists(st.tuples(st.integers(1000, 2000), st.integers(0, 40)), min_size=1, max_size=12))
def test_everyone_gets_one_duel_within_ten_seconds(asks):
    arrivals = {player: (rating, 250 * tick) for player, (rating, tick) in enumerate(asks, 1)}
    found = run(arrivals, until=21_000)
    for player, (_, since) in arrivals.items():
        group, at = found[player]
        assert Counter(group)[player] == 1
        assert all(found[each] == found[player] for each in group)
        assert at - since <= pairing.WAIT_MS


def test_a_win_raises_a_loss_lowers_and_a_tie_of_equals_does_neither():
    moves = [after_duel(NEWCOMER, NEWCOMER, outcome).skill.mu - 1500 for outcome in (1, 0, -1)]
    assert list(map(round, moves)) == [105, 0, -105]
    skill, is_limited = after_duel(NEWCOMER, NEWCOMER, 1, MOST_GAINED_FROM_ONE - 10)
    assert (skill.mu, is_limited) == (1510, True)
    assert after_duel(NEWCOMER, NEWCOMER, -1, 1000).skill.mu == 1500 + moves[2]


@pytest.mark.parametrize("seed", range(3))
def test_thirty_duels_each_put_two_hundred_players_in_the_order_of_their_skill(seed):
    """Skills spread by 200, and a player's form in one duel by as much again. All in one day."""
    chance = random.Random(seed)
    true = {player: chance.gauss(0, 200) for player in range(200)}
    skills, gains = dict.fromkeys(true, NEWCOMER), Counter()
    for _ in range(30):
        order = chance.sample(list(true), len(true))
        for start in range(0, len(order), 10):  # Ten are looking at a time.
            asking = {player: (skills[player].mu, 0) for player in order[start : start + 10]}
            for first, second in {tuple(group) for group, _ in run(asking, 8250).values()}:
                outcome = (
                    1 if chance.gauss(true[first], 200) > chance.gauss(true[second], 200) else -1
                )
                before = dict(skills)
                for own, other, result in ((first, second, outcome), (second, first, -outcome)):
                    skills[own] = after_duel(
                        before[own], before[other], result, gains[own, other]
                    ).skill
                    gains[own, other] += skills[own].mu - before[own].mu

    def places(figures):
        return [sorted(figures).index(each) for each in figures]

    found = correlation(places(list(true.values())), places([each.mu for each in skills.values()]))
    print(f"rank correlation: {found:.3f}")
    assert found >= 0.85
