"""A board that is left open stays true."""

import re
from datetime import UTC, datetime

from playwright.sync_api import expect


def test_an_open_board_follows_those_around_you_and_midnight(server, new_page, visit):
    player = visit(server, "Watcher")
    group = player.make_group(rival := visit(server, "Rival"))
    page = new_page()
    page.context.add_cookies(
        [{"name": "sessionid", "value": player.http.cookies["sessionid"], "url": server.url}]
    )
    page.clock.install(time=datetime.now(UTC))
    page.goto(f"/leaderboard?group={group}")
    # As if this were a page that the player is not on.
    page.locator("#board").evaluate("(board) => { board.dataset.page = 2; }")
    expect(page.locator("#around")).to_be_hidden()
    player.daily().move("finish")
    rival.win_daily()
    expect(page.locator("#around tbody tr")).to_have_text(
        [re.compile(r"^1\s*Rival"), re.compile(r"^2\s*Watcher")]
    )
    expect(page.get_by_role("link", name="Play today's daily")).to_have_count(0)

    expect(page.locator("#board h2")).to_contain_text("Today")
    page.clock.fast_forward("24:00:00")
    expect(page.locator("#board h2")).to_have_text(re.compile(r"^\d.* · Daily #\d+$"))
    expect(page.get_by_role("link", name="A new daily is ready")).to_be_visible()
