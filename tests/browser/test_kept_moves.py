"""Moves that the server has not answered: kept across a reload, played once, or owned up to."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    button,
    card,
    control,
    expect_answered,
    expect_score,
    game_id,
    open_game,
    play,
    stock,
)
from tests.support.decks import DEAD_END, EASY, EASY_LINE, game_of
from tests.support.processes import eventually
from tests.support.tunnel import mend

KEPT = "Reconnecting… Your moves are kept."
DROPPED = "Moves still waiting were dropped."
DENY_STORAGE = """
    const refuse = { get() { throw new DOMException("denied", "SecurityError"); } };
    for (const name of ["localStorage", "BroadcastChannel"]) {
        Object.defineProperty(self, name, refuse);
    }"""
WITHHOLD_DECK = """document.addEventListener("readystatechange", () => {
    const setup = document.getElementById("setup");
    const withhold = (name, value) => (["deal", "line"].includes(name) ? undefined : value);
    if (setup) setup.textContent = JSON.stringify(JSON.parse(setup.textContent), withhold);
}, { once: true })"""


@pytest.fixture
def page(new_page, relay):
    return new_page(relay.url)


@pytest.fixture
def player(server, visit):
    """The page's player, on another device whose network is sound."""
    return visit(server)


def cut(relay, *pages, banner=KEPT):
    relay.cut()
    for page in pages:
        expect(page.locator("#connection")).to_have_text(banner)


def reload(relay, page):
    """Leaves while the network is still down, so that this page sends nothing."""
    url = page.url
    page.goto("about:blank")
    mend(relay)
    page.goto(url)


def kept(page):
    """Apart from a practice game's copy, the stars and whose they are."""
    keys = page.evaluate("Object.keys(localStorage)")
    return [key for key in keys if not re.search(":copy:|:stars$|:owner$", key)]


@pytest.fixture
def _without_the_deck(page):
    """As a table is in the daily or a race, but on a deck that the test can choose."""
    page.context.add_init_script(WITHHOLD_DECK)


def expect_log(player, game, moves):
    eventually(lambda: player.get(f"/api/games/{game}")["state"]["version"] >= len(moves))
    player.open_game(game).move("finish")
    frames = player.get(f"/api/games/{game}/replay")["frames"]
    assert [frame["move"] for frame in frames if frame["move"] not in (None, "finish")] == moves


@pytest.mark.usefixtures("_without_the_deck")
def test_moves_outlive_a_closed_tab_and_an_error_page_and_are_played_once(relay, page, player):
    game = player.practice()
    open_game(page, player, game.id)
    play(page, EASY_LINE[:1])
    expect_answered(page)
    relay.drops_answers = True
    play(page, EASY_LINE[1:2])
    eventually(lambda: player.get(f"/api/games/{game.id}")["state"]["version"] == 2)
    cut(relay, page)
    for _ in range(2):
        control(page, "Undo").click()
    play(page, ["6d+7d", "draw"])
    expect(page.locator("#notice")).to_contain_text("stays face down until the server answers")

    url, later = page.url, page.context.new_page()
    page.close()
    with pytest.raises(Exception, match="net::ERR"):
        later.goto(url)
    later = page.context.new_page()
    mend(relay)
    later.goto(url)
    expect(card(later, "Ah")).to_be_visible()
    expect_score(later, 10)
    eventually(lambda: kept(later) == [])
    expect_log(player, game.id, [*EASY_LINE[:2], "undo", "undo", "6d+7d", "draw"])


def test_kept_moves_are_never_played_on_another_position(relay, page, player):
    game = player.practice()
    open_game(page, player, game.id)
    cut(relay, page)
    play(page, ["Ks", "draw"])
    game.play(["6d+7d"])
    reload(relay, page)
    expect(page.locator("#notice")).to_have_text(f"The game has moved on elsewhere. {DROPPED}")
    expect(card(page, "Ks")).to_be_visible()

    # An undo whose outcome the page cannot know is not mistaken for another device's move.
    cut(relay, page)
    control(page, "Undo").click()
    expect(page.locator("#notice")).not_to_contain_text(DROPPED)
    game.play(["4d+9d"])
    mend(relay, page)
    expect(page.locator("#notice")).to_contain_text(DROPPED)

    cut(relay, page)
    play(page, ["Ks"])
    game.play(["finish"])
    reload(relay, page)
    expect(page.get_by_role("dialog")).to_contain_text(f"This game is over. {DROPPED}")
    assert kept(page) == []
    expect_log(player, game.id, ["6d+7d", "4d+9d"])


def test_moves_kept_from_before_a_restore_are_dropped(relay, page, player):
    game = player.practice()
    open_game(page, player, game.id)
    # The page had seen a position that the restored server has not: a later one, or another.
    for change, cause in (({"version": 3}, "has gone back"), ({"stock": 23}, "moved on elsewhere")):
        cut(relay, page)
        play(page, ["Ks"])
        page.evaluate(
            """(change) => {
                const [key, text] = Object.entries(localStorage).find(([, it]) => /moves/.test(it));
                const record = JSON.parse(text);
                Object.assign(record.state, change);
                localStorage[key] = JSON.stringify(record);
            }""",
            change,
        )
        reload(relay, page)
        expect(page.locator("#notice")).to_have_text(re.compile(f"{cause}.* {DROPPED}"))
    expect_log(player, game.id, [])


@pytest.mark.usefixtures("_without_the_deck")
def test_moves_that_the_server_refuses_are_owned_up_to(relay, page, player):
    open_game(page, player, player.practice(DEAD_END).id)
    cut(relay, page)
    play(page, ["Kc", "draw", "draw"])
    mend(relay, page)
    expect(page.locator("#notice")).to_have_text(re.compile(f"^No move can clear.* {DROPPED}"))
    expect(stock(page)).to_have_attribute("data-stock", "24")
    assert kept(page) == []


def test_two_tabs_share_one_queue(relay, page, player):
    game = player.practice()
    open_game(page, player, game.id)
    other = page.context.new_page()
    other.goto(page.url)
    cut(relay, page, other)
    for move, (tab, watching) in zip(
        EASY_LINE[:4], [(page, other), (other, page)] * 2, strict=True
    ):
        play(tab, [move])
        expect(card(watching, move[:2])).to_have_count(0)
    mend(relay, page, other)
    for tab in (page, other):
        expect_score(tab, 60)
        expect(tab.locator("#notice")).to_be_empty()
    expect_log(player, game.id, EASY_LINE[:4])


def test_an_answer_overtaken_by_another_tabs_news_does_not_take_the_game_back(page, player):
    game, sockets, held = player.practice(), [], []

    def hold_refusals(socket):
        sockets.append(socket)
        socket.connect_to_server().on_message(
            lambda text: held.append(text) if "refused" in text else socket.send(text)
        )

    page.route_web_socket("**/ws/games/**", hold_refusals)
    open_game(page, player, game.id)
    play(page, ["Ks"])
    expect_answered(page)
    game = player.open_game(game.id)
    game.play(["4d+9d", "draw"])
    play(page, ["4d+9d"])
    eventually(lambda: page.evaluate("true") and held)
    news = [game.id, game.play(["draw"])]
    page.evaluate("([id, state]) => new BroadcastChannel(id).postMessage(state)", news)
    expect(stock(page)).to_have_attribute("data-stock", "22")
    sockets[-1].send(held[0])
    play(page, ["draw"])
    expect(stock(page)).to_have_attribute("data-stock", "21")


@pytest.mark.usefixtures("_without_the_deck")
def test_play_waits_and_says_so_when_only_the_server_knows_the_position(relay, page, player):
    game, notice = player.practice(), page.locator("#notice")
    game.play(EASY_LINE[:3])
    open_game(page, player, game.id)
    cut(relay, page)
    for _ in range(2):
        control(page, "Undo").click()
    expect(notice).to_have_text("Waiting for the server to show the earlier position.")
    play(page, ["6d+7d", "draw"])
    expect(stock(page)).to_have_attribute("data-stock", "24")
    control(page, "Hint").click()
    expect(notice).to_have_text("The hint will come when the server answers.")
    mend(relay, page)
    expect_score(page, 5)
    expect(notice).to_contain_text("Remove the")

    cut(relay, page)
    control(page, "Menu").click()
    button(page, "Finish this game").click()
    button(page, "Finish").click()
    expect(notice).to_have_text("Waiting for the server to end the game.")
    play(page, ["draw"])
    expect(stock(page)).to_have_attribute("data-stock", "24")
    mend(relay, page)
    expect(page.get_by_role("dialog")).to_contain_text("Game finished")
    expect(page.locator("#dropped")).to_be_empty()
    expect_log(player, game.id, [*EASY_LINE[:3], "undo", "undo"])


@pytest.mark.usefixtures("_without_the_deck")
def test_a_win_that_only_the_server_can_score_is_not_played_past(relay, page, player):
    game = player.practice()
    game.play(EASY_LINE[:-2])
    open_game(page, player, game.id)
    cut(relay, page)
    play(page, ["Ac+Qc"])
    control(page, "Undo").click()
    control(page, "Menu").click()
    button(page, "Finish this game").click()
    best = game_of(EASY, moves=EASY_LINE[:-1]).score
    expect(page.get_by_role("dialog")).to_contain_text(f"Your best try counts: {best}.")
    button(page, "Keep playing").click()
    play(page, ["Ac+Qc", "Kc"])
    control(page, "Undo").click()
    expect(page.locator("#notice")).to_have_text("Waiting for the server to end the game.")
    expect(card(page, "Kc")).to_have_count(0)


def test_with_storage_denied_play_goes_on_and_the_banner_promises_nothing(relay, page, player):
    page.add_init_script(DENY_STORAGE)
    open_game(page, player, player.practice().id)
    cut(relay, page, banner="Reconnecting… Keep this page open.")
    play(page, ["Ks"])
    mend(relay, page)
    expect_log(player, game_id(page), ["Ks"])


def test_the_daily_keeps_its_moves_until_they_are_old_or_forgotten(relay, page):
    page.goto("/")
    button(page, "Play").click()
    game_id(page)
    cut(relay, page)
    play(page, ["draw"])
    page.evaluate("""() => {
        const [key, text] = Object.entries(localStorage).find(([, it]) => /moves/.test(it));
        const record = JSON.parse(text);
        const aged = (days) => JSON.stringify({ ...record, at: record.at - days * 864e5 });
        Object.assign(localStorage, { [`${key}-6`]: aged(6), [`${key}-9`]: aged(9), other: "" });
    }""")
    reload(relay, page)
    expect(stock(page)).to_have_attribute("data-stock", "23")
    eventually(lambda: sorted(key[-2:] for key in kept(page)) == ["-6", "er"])
    page.context.clear_cookies()
    page.goto("/rules")
    assert kept(page) == ["other"]


def test_a_race_keeps_its_moves_and_says_when_they_came_too_late(relay, page, player):
    code = player.post("/api/races")["code"]
    player.post(f"/api/races/{code}/rival", pace="stroll")
    game = player.post(f"/api/races/{code}/ready")["game"]
    open_game(page, player, game)
    cut(relay, page)
    play(page, ["draw", "draw"])
    reload(relay, page)
    eventually(lambda: player.get(f"/api/games/{game}")["state"]["stock"] == 22)
    eventually(lambda: kept(page) == [])
    expect(stock(page)).to_have_attribute("data-stock", "22")

    cut(relay, page)
    play(page, ["draw"])
    player.post(f"/api/games/{game}/moves", version=2, moves=["finish"])
    eventually(lambda: player.get(f"/api/races/{code}")["phase"] == "over")
    reload(relay, page)
    expect(page.locator("#dropped")).to_have_text(f"This game is over. {DROPPED}")
    expect(page.locator("#dropped")).to_be_visible()
    assert kept(page) == []


def test_the_embed_keeps_its_game_and_its_moves_with_no_cookie(relay, page):
    page.goto("/embed")
    expect(stock(page)).to_have_attribute("data-stock", "24")
    other = page.context.new_page()
    other.goto("/embed")
    with other.expect_response("**/api/embed/games"):
        control(other, "New deal").click()
    other.close()
    cut(relay, page)
    play(page, ["draw", "draw"])
    reload(relay, page)
    expect(stock(page)).to_have_attribute("data-stock", "22")
    expect(page.get_by_role("button", name="top of the waste")).to_be_visible()
    assert page.context.cookies() == []

    cut(relay, page)
    play(page, ["draw"])
    gone = {"error": "not_found", "message": "There is no such game."}
    page.route("**/moves", lambda route: route.fulfill(status=404, json=gone))
    reload(relay, page)
    expect(page.locator("#notice")).to_contain_text("Your last game is gone")
    expect(stock(page)).to_have_attribute("data-stock", "24")
    assert len(kept(page)) == 1


def test_leaving_the_device_forgets_its_kept_moves(relay, page, player):
    open_game(page, player, player.practice().id)
    cut(relay, page)
    play(page, ["Ks"])
    assert kept(page)
    page.goto("about:blank")
    mend(relay)
    page.route("**/sending.js", lambda route: route.abort())  # Or the next page would send them.
    page.goto("/me/devices")
    button(page, "Leave this device").click()
    button(page, "I have saved it: leave").click()
    expect(page.get_by_role("status")).to_contain_text("ready for the next person")
    page.wait_for_function("() => !localStorage.length")
