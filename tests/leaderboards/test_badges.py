"""A month's badge takes 20 of its days, cleared fairly at any time."""

from datetime import date
from xml.etree import ElementTree

import pytest
from django.template.loader import render_to_string

from games.models import Result
from games.players.personal_data import export_player
from games.players.roster import create_player
from leaderboards.badges import badge_progress, badges_of
from tests.support.processes import ROOT

JANUARY = date(2026, 1, 1)


@pytest.fixture
def player(post):
    """One day short of January's badge, with clears in the months on either side of it."""
    player = create_player("Ada")
    for day in (*(f"2026-01-{day:02}" for day in range(1, 20)), "2026-02-01", "2027-01-25"):
        post(player, 715, 60, day, ranked=False)
    return player


def test_the_twentieth_day_earns_it_and_it_is_in_the_download(
    player, post, django_assert_num_queries
):
    assert (badges_of(player.id), badge_progress(player.id, date(2026, 1, 9)).days) == ([], 19)
    post(player, 615, 60, "2026-01-31")
    with django_assert_num_queries(1):
        assert badges_of(player.id) == [JANUARY]
    assert badge_progress(player.id, JANUARY).is_earned
    assert export_player(player)["badges"] == ["2026-01"]


@pytest.mark.parametrize(
    "flaw",
    [
        {"helped": True},
        {"hidden": True},
        {"too_fast": True},
        {"time_ms": 14_999},
        {"status": "stuck"},
        {"day": date(2026, 1, 19)},
        {"day": None},
    ],
    ids=str,
)
def test_what_does_not_count(player, post, flaw):
    Result.objects.filter(id=post(player, 715, 60, "2026-01-20", ranked=False).id).update(**flaw)
    assert (badges_of(player.id), badge_progress(player.id, JANUARY).days) == ([], 19)


def test_each_month_is_shown_with_a_drawing_of_its_own():
    months = [date(2026, month, 1) for month in range(1, 13)]
    shown = render_to_string("parts/badges.html", {"badges": months})
    drawings = ElementTree.parse(ROOT / "frontend/static/img/badges.svg")  # noqa: S314
    for month in months:
        assert f'#month{month.month}"/></svg><small>{month:%B %Y}' in shown
        assert drawings.find(f".//*[@id='month{month.month}']") is not None
