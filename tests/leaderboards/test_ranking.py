import random
from collections import Counter
from datetime import date

import pytest
from django.core.management import CommandError, call_command

from games.models import Attempt, Daily, Player, Result
from games.players.access_codes import recovery_code
from games.players.merging import take_over
from games.players.personal_data import delete_player
from games.players.roster import PLAYER_IDS, create_player
from games.refusals import Refused
from leaderboards import groups
from leaderboards.boards import SPANS_OF_DAILIES, Board, Span
from leaderboards.models import BoardRow, Tally
from leaderboards.moderation import set_result_hidden
from leaderboards.queries import parse_query
from leaderboards.ranking import GroupRanking, Ranking

pytestmark = pytest.mark.django_db

DAY = date(2026, 3, 2)


def board(span=Span.DAILY, day=DAY):
    rows = Ranking(Board(span, day)).page(1).rows
    return [(row.rank, row.row.shown_name, row.row.score) for row in rows]


def described(span, day=DAY):
    query = parse_query(span, {"day": day.isoformat()})
    answer = query.describe(query.ranking().page(1))
    return answer["rule"], [(each["name"], each["taken_back"]) for each in answer["entries"]]


def assert_seven_pages_of(expected, ranking):
    def plain(rows):
        return [(row.rank, row.row.player_id) for row in rows]

    assert [row for n in range(1, 8) for row in plain(ranking.page(n, size=7).rows)] == expected
    for index, (_, player_id) in enumerate(expected):
        assert plain(ranking.place_of(player_id).rows) == expected[max(0, index - 2) : index + 3]
    with pytest.raises(Refused, match="has 7 pages"):
        ranking.page(8, size=7)


def test_rank_is_by_score_then_moves_taken_back_then_time_and_ties_share_it(post):
    for name, score, seconds in (("D", 615, 20), ("B", 715, 90), ("A", 715, 80), ("B", 715, 90)):
        post(name, score, seconds)
    post("C", 715, 30, taken_back=1)
    assert board() == [(1, "A", 715), (2, "B", 715), (2, "B", 715), (4, "C", 715), (5, "D", 615)]


@pytest.mark.parametrize("span", [Span.DAILY, Span.WEEK, Span.MONTH, Span.ALL])
def test_no_amount_of_a_lesser_figure_outweighs_a_greater(post, span):
    post("Higher", 720, 2**45, taken_back=2**31 - 1)
    post("Fewer", 715, 2**45, taken_back=2**31 - 2)
    post("Quicker", 715, 0, taken_back=2**31 - 1)
    rule, entries = described(span)
    assert [name for name, _ in entries] == ["Higher", "Fewer", "Quicker"]
    assert ("fewest moves taken back" in rule, "left out" in rule) == (True, False)


def test_on_a_day_from_before_the_rule_moves_taken_back_show_but_break_no_tie(post, old_day):
    old_day(sunday := date(2026, 3, 1))
    Daily.objects.create(day=DAY, win_rate=50, best_score=715)
    quick, careful = (
        post("Quick", 715, 30, "2026-03-01", 40),
        post("Careful", 715, 90, "2026-03-01"),
    )
    post(quick.player, 715, 30, taken_back=2)
    post(careful.player, 715, 90, taken_back=3)
    assert described("daily", sunday) == (
        "Ranked by score, then by time. Equal on both shares a rank.",
        [("Quick", 40), ("Careful", 0)],
    )
    assert "taken back" not in described("week", sunday)[0]
    assert described("week")[0].endswith("taken back, then by the lower total time.")
    for span in ("month", "all"):
        rule, entries = described(span)
        assert (rule.endswith("are left out."), entries) == (True, [("Quick", 2), ("Careful", 3)])


@pytest.mark.parametrize("is_group", [False, True])
def test_every_page_and_every_neighbourhood_agrees_with_a_plain_sort(post, is_group):
    chance = random.Random(3)
    results = [
        post("P", chance.choice([0, 120, 715]), chance.randrange(3), taken_back=chance.randrange(3))
        for _ in range(43)
    ]
    results += [post("P", score, 1) for score in (50, 815)]  # A neighbour two scores away.
    order = sorted((-each.score, each.taken_back, each.time_ms, each.player_id) for each in results)
    expected = [(1 + sum(other[:3] < own[:3] for other in order), own[3]) for own in order]
    ranking = Ranking(Board(Span.DAILY, DAY))
    assert ranking.players_by_score == Counter(result.score for result in results)
    behind = [ranking.count_behind(row.row) for row in ranking.page(1).rows]
    assert behind == [sum(other[:3] > own[:3] for other in order) for own in order]
    if is_group:
        group = groups.create_group(results[0].player, "Everyone")
        for result in results:
            groups.join_group(group, result.player)
        ranking = GroupRanking(Board(Span.DAILY, DAY), group.id)
    assert_seven_pages_of(expected, ranking)


def test_streaks_agree_with_a_plain_sort_wherever_a_player_s_id_falls(post):
    chance = random.Random(4)
    ids = [PLAYER_IDS[0], PLAYER_IDS[-1], *chance.sample(PLAYER_IDS, 43)]
    streaks = {player_id: chance.choice([1, 1, 1, 2, 3]) for player_id in ids}
    for player_id, streak in streaks.items():
        player = create_player("P", player_id)
        for day in range(1, streak + 1):
            post(player, 715, chance.randrange(99), f"2026-02-0{day}", chance.randrange(3))
    ranks = [(1 + sum(other > streaks[own] for other in streaks.values()), own) for own in ids]
    assert_seven_pages_of(sorted(ranks), Ranking(Board(Span.STREAKS, DAY)))


def test_a_streak_begun_while_the_board_is_being_read_has_a_place(post):
    ranking = Ranking(Board(Span.STREAKS, DAY))
    post(create_player("Late", PLAYER_IDS[-1]), 715, 30)
    place = ranking.place_of(PLAYER_IDS[-1])
    assert (place.own.rank, place.page) == (1, 1)


def test_each_span_adds_up_its_own_days(post):
    steady = post("Steady", 615, 60, "2026-02-28").player
    for day in ("2026-03-01", "2026-03-02"):
        post(steady, 615, 60, day)
    post(post("Sharp", 815, 60, "2026-03-02").player, 100, 60, "2026-03-08")
    post("Late", 200, 60, "2026-03-09")
    assert board(Span.WEEK) == [(1, "Sharp", 915), (2, "Steady", 615)]
    assert board(Span.MONTH) == [(1, "Steady", 1230), (2, "Sharp", 915), (3, "Late", 200)]
    assert board(Span.ALL)[0] == (1, "Steady", 1845)
    assert board(Span.STREAKS) == [(1, "Steady", 3), (2, "Sharp", 1)]


@pytest.mark.parametrize("span", SPANS_OF_DAILIES)
@pytest.mark.parametrize("players", [12, 120])
def test_the_number_of_queries_does_not_grow_with_the_board(
    post, span, players, django_assert_num_queries
):
    for seconds in range(players):
        post("P", 715, seconds)
    with django_assert_num_queries(3):
        ranking = Ranking(Board(span, DAY))
        assert ranking.page(1).rows[0].row.name
    ties_to_count = span is not Span.STREAKS
    with django_assert_num_queries(2 + ties_to_count):
        last_id = ranking.page(players // 4, size=4).rows[-1].row.player_id
    last = Player.objects.get(id=last_id)
    group = groups.create_group(last, "Alone")
    with django_assert_num_queries(1):
        assert GroupRanking(Board(span, DAY), group.id).place_of(last.id).own.row.name
    with django_assert_num_queries(4 + ties_to_count):
        assert all(row.row.name for row in ranking.place_of(last.id).rows)


def test_the_operator_hides_a_name_or_a_result_and_can_take_it_back(post):
    player = post("Rude", 815, 30).player
    post("Kind", 715, 30)
    call_command("hide", f"#{player.tag}")
    assert board()[0] == (1, "Hidden name", 815)
    call_command("hide", str(player), "--day", "2026-03-02")
    assert board() == board(Span.ALL) == [(1, "Kind", 715)]
    call_command("hide", "Rude", "--undo")
    call_command("hide", "Rude", "--day", "2026-03-02", "--undo")
    assert board()[0] == (1, "Rude", 815)


def test_hiding_never_guesses_between_two_players(post):
    post("Sam", 715, 30)
    post("Sam", 615, 30)
    with pytest.raises(CommandError, match="Several players"):
        call_command("hide", "Sam")
    with pytest.raises(CommandError, match="No player"):
        call_command("hide", "Samuel")


def test_the_tallies_follow_hiding_merging_and_deleting(post):
    kept, absorbed, leaver = (post(name, 715, 30).player for name in "ABC")
    post(absorbed, 615, 30, "2026-03-01")
    set_result_hidden(post("D", 815, 30), True)
    for result in Result.objects.all():
        Attempt.objects.create(
            player=result.player,
            day=result.day,
            game_id=result.game_id,
            started_at=result.started_at,
        )
    take_over(recovery_code(kept), absorbed.id)
    delete_player(leaver.id)
    tallies = {(each.board, each.score): each.players for each in Tally.objects.exclude(players=0)}
    assert tallies == Counter(BoardRow.objects.values_list("board", "score"))
    assert board(Span.ALL) == [(1, "A", 1330)]
