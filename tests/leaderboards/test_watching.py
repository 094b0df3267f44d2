"""What watched pages of boards cost."""

import asyncio
from contextlib import ExitStack

import pytest

from games.live.broadcasts import broadcasts
from leaderboards import consumer
from leaderboards.queries import parse_query
from tests.support.in_process import IN_PROCESS, new_player, win_daily

pytestmark = IN_PROCESS


def source(span, opener="a network", members=(), **parameters):
    return consumer._BoardSource(parse_query(span, parameters), members, opener)


async def test_a_score_prompts_only_the_front_pages_that_it_counts_for(time):
    player, other = await new_player(), await new_player()
    sources = {
        "today": source("daily"),
        "this week": source("week"),
        "ever": source("all", day="2026-01-05"),
        "own group": source("daily", members=[other.id, player.id], group="ours"),
        "other group": source("daily", members=[other.id], group="theirs"),
        "second page": source("daily", page="2"),
        "yesterday": source("daily", day="2026-03-01"),
        "last month": source("month", day="2026-02-10"),
    }
    with ExitStack() as stack:
        hints = {
            name: stack.enter_context(broadcasts().listen(*each.topics))
            for name, each in sources.items()
        }
        await win_daily(player, time)
    prompted = [name for name, hint in hints.items() if hint.is_set()]
    assert prompted == ["today", "this week", "ever", "own group"]


@pytest.mark.parametrize(("moment", "seconds"), [("00:59", 3), ("01:00", 30)])
async def test_a_board_is_seldom_read_once_its_last_daily_has_closed(time, moment, seconds):
    time.set(f"2026-03-02T{moment}")
    assert (await source("daily", day="2026-03-01").read())[1] == seconds


async def test_whoever_watches_many_pages_holds_up_no_other_page():
    order = []

    async def read(name, each):
        await each.read()
        order.append(name)

    many = [read("many", source("daily", day=f"2026-02-{day}")) for day in range(10, 14)]
    others = read("other", source("daily", opener=7, day="2026-01-05"))
    await asyncio.gather(*many, others, read("front", source("daily")))
    assert order == ["many", "other", "front", "many", "many", "many"]
