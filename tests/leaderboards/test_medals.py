"""Medals on the boards, the start screen's leaders, and a player's own record."""

from datetime import date

import pytest

from frontend.daily_chart import recent_bars
from frontend.pages.leaders import load_leaders
from games.models import Daily, Result
from leaderboards.groups import create_group, join_group, leave_group
from leaderboards.medals import count_medals, days_played
from leaderboards.queries import parse_query

DAY = date(2026, 3, 2)


@pytest.fixture
def play(post):
    def play_daily(player, score, *, taken_back=0, day=DAY, best=715):
        Daily.objects.get_or_create(day=day, defaults={"win_rate": 50, "best_score": best})
        return post(player, score, 60, day.isoformat(), taken_back)

    return play_daily


def medals_on(span):
    query = parse_query(span, {"day": DAY.isoformat()})
    return [entry["medal"] for entry in query.describe(query.ranking().page(1))["entries"]]


def test_only_a_days_board_has_medals_and_each_has_its_own_condition(play):
    for name, score, moves in (("Ada", 715, 0), ("Bo", 715, 1), ("Cy", 615, 0), ("Di", 200, 0)):
        play(name, score, taken_back=moves)
    assert medals_on("daily") == ["gold", "silver", "bronze", None]
    assert medals_on("week") == [None] * 4


def test_a_players_record_measures_each_day_by_its_own_best_and_skips_what_is_not_ranked(play):
    player = play("Ada", 715).player
    play(player, 715, day=date(2026, 3, 1), best=815)
    play(player, 0, day=date(2026, 2, 27))
    hidden, unranked = (play(player, 715, day=date(2026, 2, day)) for day in (26, 25))
    Result.objects.filter(id=hidden.id).update(hidden=True)
    Result.objects.filter(id=unranked.id).update(ranked=False)
    days = days_played(player.id)
    assert count_medals(days) == {"gold": 1, "silver": 0, "bronze": 1}
    assert [bar.percent for bar in recent_bars(days, DAY)] == [0] * 10 + [4, 0, 87, 100]


def test_the_start_screen_shows_a_member_their_group_and_others_everyone(play):
    players = [
        play(name, score).player for name, score in zip("ABCD", (715, 615, 90, 5), strict=True)
    ]
    group = create_group(players[3], "Family")
    for viewer, among, total, names in ((None, None, 4, "ABC"), (players[3], group, 1, "D")):
        leaders = load_leaders(viewer, DAY, "")
        assert (leaders.group, leaders.total) == (among, total)
        assert [entry["name"] for entry in leaders.entries] == list(names)


def test_a_group_is_the_one_last_looked_at_or_the_first_and_ends_with_your_own_place(play):
    *others, last = (play(name, 200 - 5 * n).player for n, name in enumerate("ABCDE"))
    family, office = (create_group(last, name) for name in ("Family", "Office"))
    for player in others:
        join_group(office, player)
    entries = load_leaders(last, DAY, office.id).entries
    assert [(each["rank"], each["is_own"]) for each in entries] == [
        (1, False),
        (2, False),
        (3, False),
        (5, True),
    ]
    assert load_leaders(last, DAY, "").group == family
    leave_group(office, last.id)
    assert load_leaders(last, DAY, office.id).group == family
