"""Poor Wi-Fi: delay, cuts, blocked websockets, and two tabs."""

from functools import partial

import pytest
from playwright.sync_api import expect
from redis import Redis

from tests.support.browser import (
    become,
    button,
    card,
    expect_answered,
    expect_score,
    game_id,
    open_deck,
    open_game,
    play,
    stock,
)
from tests.support.decks import EASY, EASY_LINE, trap, winning_line
from tests.support.processes import eventually
from tests.support.racing import running
from tests.support.redis_server import RedisServer
from tests.support.server import Server

DETOUR = ["draw", "draw", "undo"]
# Every answer takes nine seconds by the page's clock, and only one way to the server is open.
SLOW_NETWORK = """(way) => {
    const [RealSocket, realFetch] = [WebSocket, fetch];
    self.WebSocket = class extends RealSocket {
        set onmessage(hear) {
            this.hear = way === "socket" && hear;
            super.onmessage = (event) => setTimeout(() => this.hear && this.hear(event), 9000);
        }
    };
    self.fetch = async (path, options) => {
        if (way !== "post") throw new TypeError("blocked");
        const response = await realFetch(path, options);
        await new Promise((resolve) => setTimeout(resolve, 9000));
        options.signal.throwIfAborted();
        return response;
    };
}"""


def logged_moves(server, game):
    ((log,),) = eventually(
        lambda: server.query("SELECT log FROM games_result WHERE game_id = ?", game)
    )
    return [entry.split(":")[1] for entry in log.split()]


def test_with_300_ms_of_delay_each_tap_shows_at_once_and_none_is_lost(server, relay, new_page):
    page = new_page(relay.url)
    game = open_deck(page, EASY)
    relay.delay = 0.15
    # All within one task of the page's, so no answer can have come in between.
    cards_left = page.evaluate(
        """(moves) => moves.map((move) => {
            const targets = { draw: ["[data-stock]"], undo: [".controls [data-action=undo]"] }[move]
                ?? move.split("+").map((card) => `[data-card="${card}"]`);
            for (const target of targets) document.querySelector(target).click();
            return document.querySelectorAll("[data-card]").length;
        })""",
        DETOUR + EASY_LINE,
    )
    assert (cards_left[3], cards_left[4], cards_left[-1]) == (28, 26, 1)
    expect_score(page, 815)
    assert logged_moves(server, game) == DETOUR + EASY_LINE


def test_a_cut_connection_is_shown_and_loses_and_doubles_nothing(server, relay, new_page):
    page = new_page(relay.url)
    game = open_deck(page, EASY)
    play(page, EASY_LINE[:1])
    expect_answered(page)
    relay.drops_answers = True
    play(page, ["draw", "draw", *EASY_LINE[1:3]])
    stored = f"{server.url}/api/games/{game}"
    eventually(lambda: page.request.get(stored).json()["state"]["version"] == 5)
    relay.cut()
    expect(page.locator("#connection")).to_contain_text("Reconnecting")
    play(page, ["draw", *EASY_LINE[3:6]])
    relay.is_cut = relay.drops_answers = False
    expect(page.locator("#connection")).to_be_empty()
    play(page, EASY_LINE[6:])
    expected = [*EASY_LINE[:1], "draw", "draw", *EASY_LINE[1:3], "draw", *EASY_LINE[3:]]
    assert logged_moves(server, game) == expected


@pytest.mark.parametrize("way", ["socket", "post"])
def test_play_goes_on_when_an_answer_takes_nine_seconds(server, page, visit, way):
    player = visit(server)
    page.clock.install()
    page.add_init_script(f"({SLOW_NETWORK})({way!r})")
    open_game(page, player, player.practice().id)

    def passes_time_until(score):
        page.clock.run_for(2000)
        return page.locator("#score").inner_text() == score

    for move, score in (("Ks", "5"), ("4d+9d", "15")):
        play(page, [move])
        eventually(partial(passes_time_until, score))


def test_the_daily_is_won_where_websockets_are_blocked(server, relay, new_page):
    relay.blocks_websockets = True
    page = new_page(relay.url)
    page.goto("/")
    button(page, "Play").click()
    game = game_id(page)
    line = winning_line(server.deck_of(game))
    play(page, line)
    expect(page.get_by_role("dialog")).to_contain_text("Pyramid cleared!")
    assert logged_moves(server, game) == line


def test_a_running_race_says_that_its_cards_have_not_come(server, page, visit):
    player = visit(server)
    code = player.post("/api/races")["code"]
    player.post(f"/api/races/{code}/rival", pace="stroll")
    player.post(f"/api/races/{code}/ready")
    running(player, code)
    page.route_web_socket("**/ws/games/**", lambda _: None)
    become(page, player).goto(f"/race/{code}")
    stock(page).click()
    expect(page.locator("#notice")).to_have_text("The cards have not come yet.")


def test_a_player_sees_reconnecting_while_redis_is_down_and_then_carries_on(
    tmp_path, site_folder, new_page
):
    with (
        RedisServer(tmp_path / "redis") as redis,
        Server(site_folder, REDIS_URL=redis.url) as own,
    ):
        page = new_page(own.url)
        game = open_deck(page, EASY)
        redis.kill()
        play(page, EASY_LINE[:4])
        expect(page.locator("#connection")).to_contain_text("Reconnecting")
        redis.start()
        play(page, EASY_LINE[4:])
        assert logged_moves(own, game) == EASY_LINE


def test_a_full_redis_says_so_to_someone_who_joins_a_race(server, page, visit):
    code, sockets = visit(server).post("/api/races")["code"], []
    page.on("websocket", lambda socket: sockets.append(socket))
    page.goto(f"/race/{code}")
    expect(page.locator("#entrants li")).to_have_count(1)
    with Redis.from_url(server.environment["REDIS_URL"]) as redis:
        redis.config_set("maxmemory", 1)
        try:
            button(page, "Join the race").click()
            expect(page.locator("#trouble")).to_contain_text("no room for more games")
        finally:
            redis.config_set("maxmemory", 0)
    button(page, "Join the race").click()
    expect(button(page, "I'm ready")).to_be_visible()
    expect(page.locator("#trouble")).to_be_empty()
    assert len(sockets) == 2, "connecting again clears the line, so only a success does"


def test_two_tabs_stay_in_step(page):
    open_deck(page, trap())
    other = page.context.new_page()
    other.goto(page.url)
    for tab, watching, left in ((page, other, "23"), (other, page, "22")):
        stock(tab).click()
        expect(stock(watching)).to_have_attribute("data-stock", left)


def test_a_tab_that_slept_catches_up_with_the_game_and_the_clock(page):
    page.add_init_script(
        "const now = performance.now.bind(performance);"
        "performance.now = () => now() + (self.skew ?? 0)"
    )
    game = open_deck(page, EASY)
    play(page, ["Ks"])
    expect_answered(page)
    (csrf,) = (
        cookie["value"] for cookie in page.context.cookies() if cookie["name"] == "csrftoken"
    )
    moves = {"version": 1, "moves": ["4d+9d"]}
    page.request.post(f"/api/games/{game}/moves", data=moves, headers={"X-CSRFToken": csrf})
    page.evaluate("self.skew = 3_000_000")
    expect(page.locator("#time")).to_contain_text("50:")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange', { bubbles: true }))")
    expect(card(page, "4d")).to_have_count(0)
    expect(page.locator("#time")).not_to_contain_text("50:")
