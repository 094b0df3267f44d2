"""A practice table shows its next game with no page load and no new socket."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    button,
    control,
    expect_answered,
    game_id,
    play,
    script_url,
    skip_prompts,
    stock,
)
from tests.support.decks import winning_line
from tests.support.processes import eventually
from tests.support.tunnel import after_one_visit


@pytest.fixture
def table(page):
    """A page on which `sockets`, `loads` and `deals` count what it has asked for."""
    skip_prompts(page)
    page.goto("/")
    page.sockets, page.loads, page.deals = [], [], []
    page.on("websocket", lambda socket: page.sockets.append(socket))
    page.locator("[data-deal]").first.click()
    draw(page)
    page.on("load", lambda _: page.loads.append(page.url))
    page.on("request", lambda request: request.method == "POST" and page.deals.append(request.url))
    return page


def draw(page):
    left = int(stock(page).get_attribute("data-stock"))
    stock(page).click()
    expect(stock(page)).to_have_attribute("data-stock", str(left - 1))
    expect_answered(page)


def next_game(page, pressed):
    last = game_id(page)
    pressed.click()
    page.wait_for_url(lambda url: last not in url)
    expect(stock(page)).to_have_attribute("data-stock", "24")
    return game_id(page)


def version_of(page, game):
    return page.request.get(f"/api/games/{game}").json()["state"]["version"]


def cards_shown(page):
    return sorted(page.locator("[data-card]").evaluate_all("all => all.map(it => it.dataset.card)"))


def test_games_follow_one_another_on_one_page_and_one_socket(server, table):
    first = game_id(table)
    second = next_game(table, control(table, "New deal"))
    deck = server.deck_of(second)
    assert cards_shown(table) == sorted(deck[:28])
    play(table, winning_line(deck))
    expect(table.get_by_role("link", name="Review")).to_have_attribute(
        "href", f"/games/{second}/review"
    )
    score = table.locator("#score").inner_text()
    third = next_game(table, button(table.get_by_role("dialog"), "Same deal again"))
    assert cards_shown(table) == sorted(deck[:28])
    expect(table.locator("#best")).to_have_text(score)
    draw(table)
    assert [version_of(table, game) for game in (first, third)] == [2, 1]  # The first was finished.
    assert (len(table.sockets), table.loads, len(table.deals)) == (1, [], 2)


def test_the_menu_the_start_screen_a_reload_and_back_all_follow_the_new_game(server, table):
    second = next_game(table, control(table, "New deal"))
    draw(table)
    third = next_game(table, control(table, "New deal"))
    draw(table)
    assert version_of(table, second) == 2
    control(table, "Menu").click()
    button(table, "Link to this deal").click()
    link = table.request.get(f"/api/games/{third}/link").json()["url"]
    expect(table.get_by_label("Text to copy")).to_have_value(link)
    assert f'href="/games/{third}"' in table.request.get("/").text()
    table.go_back()
    expect(table.get_by_role("dialog")).to_contain_text("Game finished")
    assert game_id(table) == second
    table.go_forward()
    expect(stock(table)).to_have_attribute("data-stock", "23")
    expect(table.get_by_role("dialog")).to_be_hidden()


def test_a_double_tap_deals_once_however_soon_the_first_is_answered(table):
    last, new_deal = game_id(table), control(table, "New deal")
    new_deal.evaluate("button => { button.click(); button.click(); }")
    table.wait_for_url(lambda url: last not in url)
    new_deal.dispatch_event("click", {"detail": 2})
    draw(table)
    assert (len(table.deals), table.loads) == (1, [])


def test_after_a_deal_by_keyboard_space_draws(table):
    last = game_id(table)
    control(table, "New deal").press("Enter")
    table.wait_for_url(lambda url: last not in url)
    expect(table.locator("#narration")).to_have_text("New deal")
    table.keyboard.press("Space")
    expect(stock(table)).to_have_attribute("data-stock", "23")
    assert len(table.deals) == 1


def test_the_old_game_takes_no_move_while_the_new_one_is_on_its_way(table):
    last, held = game_id(table), []
    table.route("**/play", lambda route: held.append(route))
    with table.expect_request("**/play"):
        control(table, "New deal").click()
    stock(table).click()
    table.keyboard.press("d")
    assert stock(table).get_attribute("data-stock") == "23"
    held[0].continue_()
    table.wait_for_url(lambda url: last not in url)
    draw(table)


def test_if_the_server_never_answers_the_device_deals(new_page, relay):
    page = after_one_visit(new_page, relay)
    skip_prompts(page)
    page.goto("/")
    page.locator("[data-deal]").first.click()
    draw(page)
    page.clock.install()
    page.context.route("**/play", lambda _: None)
    with page.expect_request("**/play"):
        control(page, "New deal").click()
    page.clock.fast_forward(10_000)
    expect(page.get_by_text("Dealt offline.")).to_be_visible()


def test_if_the_request_fails_the_form_is_sent_instead(table):
    table.route("**/play", lambda route: route.abort(), times=1)
    game = next_game(table, control(table, "New deal"))
    draw(table)
    assert (len(table.loads), version_of(table, game)) == (1, 1)


def test_a_link_followed_meanwhile_is_not_overtaken_by_the_form(table):
    table.evaluate("""() => {
        self.fetch = async () => {
            dispatchEvent(new Event("beforeunload"));
            throw new TypeError();
        };
        document.getElementById("new-deal").submit = () => { self.wasSent = true; };
    }""")
    with table.expect_response("**/next-deal.js"):
        control(table, "New deal").click()
    table.evaluate("(url) => import(url).then(() => {})", script_url(table, "ui/next-deal.js"))
    draw(table)
    assert table.evaluate("self.wasSent") is None


def test_a_socket_that_was_another_players_is_replaced(table):
    table.context.clear_cookies(name="sessionid")
    game = next_game(table, control(table, "New deal"))
    draw(table)
    eventually(lambda: table.evaluate("1") and len(table.sockets) == 2)
    expect(table.locator("#connection")).to_be_empty()
    assert (table.loads, version_of(table, game)) == ([], 1)


def test_a_finished_games_socket_is_not_held_for_long(table):
    table.clock.install()
    control(table, "Menu").click()
    button(table, "Finish this game").click()
    button(table.get_by_role("dialog"), "Finish").click()
    expect(table.get_by_role("link", name="Review")).to_be_visible()
    with table.sockets[0].expect_event("close"):
        table.clock.fast_forward(61_000)
    game = next_game(table, button(table.get_by_role("dialog"), "New deal"))
    draw(table)
    assert (len(table.sockets), table.loads, version_of(table, game)) == (2, [], 1)
