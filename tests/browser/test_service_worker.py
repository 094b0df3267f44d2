"""What the service worker keeps, what it never keeps, and how a new release takes over."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.support.browser import button, control, expect_score, give_up, open_deck, play, stock
from tests.support.decks import EASY, EASY_LINE
from tests.support.processes import ROOT
from tests.support.relay import Relay
from tests.support.server import Server
from tests.support.tunnel import after_one_visit, deal_offline, kept, mend

STORED = """async () => {
    const all = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
    const requests = await Promise.all(all.map((cache) => cache.keys()));
    return requests.flat().map(({ url }) => new URL(url).pathname);
}"""
LOADED = "performance.getEntriesByType('resource').map(({ name }) => name)"


def releases_in(addresses):
    return set(re.findall(r"/static/(\w+)/", " ".join(addresses)))


def test_a_repeat_visit_fetches_no_static_file_and_has_the_devices_settings(new_page, relay):
    page = after_one_visit(new_page, relay)
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    relay.heard.clear()
    for path in ("/", "/rules", "/climb", "/leaderboard"):
        page.goto(path, wait_until="networkidle")
    open_deck(page, EASY)
    control(page, "Menu").click()
    page.get_by_label("Baize").check()
    page.evaluate("navigator.serviceWorker.ready.then((each) => each.update()).then(() => 0)")
    assert b"GET /rules" in relay.heard
    assert re.findall(rb"GET /static/\S+", relay.heard) == []
    relay.cut()
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-table", "baize")


@pytest.mark.parametrize("way", ["leave", "delete"])
def test_nothing_of_a_player_stays_on_the_device(new_page, relay, way):
    page = after_one_visit(new_page, relay)
    page.goto("/me")
    page.locator("#name").fill("Ottoline")
    button(page, "Save").click()
    game = open_deck(page, EASY)
    play(page, EASY_LINE[:1])
    relay.cut()
    table = page.context.new_page()
    deal_offline(table)
    stock(table).click()
    mend(relay)
    page.goto("/me/devices" if way == "leave" else "/me/delete")
    if way == "leave":
        button(page, "Leave this device").click()
        expect(page.get_by_text("A game played offline is lost if you leave")).to_be_visible()
    button(page, "I have saved it: leave" if way == "leave" else "Delete everything").click()
    expect(page.get_by_role("heading", name="Hello, stranger")).to_be_visible()
    expect(table.get_by_text("This game is no longer on this device.")).to_be_visible()
    table.keyboard.press("d")
    assert kept(page) == []
    assert {path.split("/")[1] for path in page.evaluate(STORED)} == {"static"}
    relay.cut()
    for path in ("/", "/me", "/climb", f"/games/{game}"):
        page.goto(path)
        assert not re.search("Ottoline|Continue|data-card", page.locator("body").inner_html())


def test_a_table_that_was_left_open_keeps_nothing_for_a_player_who_has_gone(new_page, relay):
    page = after_one_visit(new_page, relay)
    table = page.context.new_page()
    table.route_web_socket("**/ws/**", lambda socket: None)  # So that it never hears the news.
    open_deck(table, EASY)
    page.goto("/me/delete")
    button(page, "Delete everything").click()
    expect(page.get_by_role("heading", name="Hello, stranger")).to_be_visible()
    relay.cut()
    play(table, EASY_LINE[:1])
    assert kept(page) == kept(table) == []


def test_a_new_release_takes_over_whole_and_leaves_a_game_alone(new_page, site_folder, tmp_path):
    shutil.copytree(ROOT / "frontend", tmp_path / "next/frontend")
    with (tmp_path / "next/frontend/static/css/base.css").open("a") as sheet:
        sheet.write("body { --release: 2; }")
    with Server(site_folder) as old, Relay(old) as relay:
        page = after_one_visit(new_page, relay)
        open_deck(page, EASY)
        play(page, EASY_LINE[:3])
        (before,) = releases_in(page.evaluate(LOADED))
        old.stop()
        with Server(site_folder, PYTHONPATH=tmp_path / "next") as new:
            relay.target = new.port
            other = page.context.new_page()
            page.evaluate("navigator.serviceWorker.oncontrollerchange = () => (self.isNew = 1); 0")
            other.goto("/")
            page.wait_for_function("() => self.isNew")
            relay.cut()
            play(page, EASY_LINE[3:])
            expect_score(page, 815)
            expect(page.locator(".result header")).to_have_css("position", "relative")
            assert releases_in(page.evaluate(LOADED)) == {before}
            deal_offline(other)
            expect(other.locator("body")).to_have_css("--release", "2")
            (after,) = releases_in(other.evaluate(LOADED))
            assert after != before
            assert releases_in(other.evaluate(STORED)) == {before, after}
            mend(relay, page)
            expect(page.locator("#result").get_by_role("link", name="Review")).to_be_visible()


def test_a_network_that_never_answers_is_given_up_on(new_page, relay):
    page = after_one_visit(new_page, relay)
    relay.drops_answers = True
    page.locator("[data-deal]").click()
    page.wait_for_url("**/offline/*")
    expect(page.locator("[data-card]")).to_have_count(28)


def test_a_gateway_with_no_server_behind_it_counts_as_no_network(new_page, relay):
    page = after_one_visit(new_page, relay)
    for relay.gateway_error in (502, 504):
        page.goto("/")
        expect(page.get_by_role("heading", name="You are offline")).to_be_visible()
    relay.gateway_error = 503  # The server's own, with a page that says why.
    assert page.goto("/").status == 503


def test_on_plain_http_there_is_no_worker_and_practice_still_outlasts_a_cut(new_page, site_folder):
    own = Server(site_folder)
    relay = Relay(own)
    url = own.environment["PYRAMID_SITE_URL"] = relay.url.replace("127.0.0.1", "plain.test")
    with own, relay:
        page = new_page(url, service_workers="allow")
        open_deck(page, EASY)
        assert page.evaluate("'serviceWorker' in navigator") is False
        relay.cut()
        play(page, ["draw", *EASY_LINE])
        expect(page.locator("#result")).to_contain_text("Score 815")
        mend(relay, page)
        expect(page.locator("#result").get_by_role("link", name="Review")).to_be_visible()


@pytest.mark.parametrize("is_ios", [False, True])
def test_installing_is_offered_after_a_second_daily_and_never_again(server, page, is_ios):
    if is_ios:
        page.add_init_script("navigator.standalone = false")
    page.goto("/")
    button(page, "Play").click()
    give_up(page)
    expect(button(page, "Share")).to_be_visible()
    expect(page.locator("#install")).to_have_count(0)
    server.query(
        "INSERT INTO games_result (game_id, format, player_id, kind, rules, difficulty, day, race,"
        " deck, log, version, started_at, status, score, time_ms, undos, taken_back, helped,"
        " too_fast, ranked, hidden) SELECT upper(game_id), format, player_id, kind, rules, '',"
        " '2026-01-05', '', deck, log, version, started_at, status, 0, 0, 0, 0, 0, 0, 0, 0"
        " FROM games_result WHERE game_id = ?",
        page.url.rsplit("/", 1)[1],
    )
    page.keyboard.press("Escape")
    if not is_ios:
        page.evaluate("""dispatchEvent(Object.assign(new Event("beforeinstallprompt"),
            { prompt: () => (self.wasPrompted = true) }))""")
    control(page, "Result").click()
    expect(page.get_by_text("Put this game on your home screen")).to_be_visible()
    expect(page.get_by_text("A transfer code brings")).to_be_visible(visible=is_ios)
    expect(page.get_by_text("Look for Add to Home Screen")).to_be_visible(visible=is_ios)
    if not is_ios:
        button(page, "Install").click()
        assert page.evaluate("self.wasPrompted")
    page.reload()
    expect(button(page, "Share")).to_be_visible()
    expect(page.locator("#install")).to_have_count(0)
