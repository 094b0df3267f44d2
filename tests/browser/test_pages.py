"""How the pages look and load: fit, accessibility, weight, time zones and sharing."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    DESKTOP,
    PHONE,
    button,
    card,
    control,
    expect_score,
    open_deck,
    play,
    stock,
)
from tests.support.decks import DEAD_END, EASY, EASY_LINE, hinted_line, trap
from tests.support.processes import ROOT, missing
from tests.support.server import Server

SMALLEST = {"width": 320, "height": 568}
AXE = ROOT / "node_modules/axe-core/axe.min.js"
# Every rule runs on every element. Describing those that pass would take longer than the checks.
AXE_VIOLATIONS = """async () => {
    const options = { rules: { "target-size": { enabled: true } }, resultTypes: ["violations"] };
    return (await axe.run(options)).violations;
}"""
EVERYTHING_CAN_BE_HIT = """() => {
    const selector = "[data-card], [data-stock], .controls button:not([hidden]), .panel dd";
    const isInReach = (element) => {
        const { left, top, right, bottom, width } = element.getBoundingClientRect();
        const isInside = Math.min(left, top, innerWidth - right, innerHeight - bottom) > -1;
        const onTop = document.elementFromPoint(left + width * 0.3, top + 14);
        return isInside && width >= 32 && element.contains(onTop);
    };
    const fits = document.documentElement.scrollHeight <= innerHeight;
    return fits && [...document.querySelectorAll(selector)].every(isInReach);
}"""


@pytest.mark.parametrize("rules", ["classic", "open-stock", "draw-three"])
def test_the_table_fits_each_screen_and_every_control_can_be_hit(page, rules):
    open_deck(page, trap(), rules)
    play(page, ["draw"])
    expect(card(page, trap()[28])).to_be_visible()
    for viewport in (SMALLEST, {"width": 568, "height": 320}, PHONE, DESKTOP):
        page.set_viewport_size(viewport)
        page.wait_for_function(EVERYTHING_CAN_BE_HIT)


@pytest.mark.parametrize(("theme", "viewport"), [("light", SMALLEST), ("dark", DESKTOP)])
def test_no_screen_has_an_axe_violation_or_scrolls_sideways(
    server, new_page, visit, theme, viewport
):
    if not AXE.exists():
        missing("axe-core")
    page = new_page(color_scheme=theme, viewport=viewport, reduced_motion="reduce", bypass_csp=True)
    page.add_init_script(path=AXE)

    def check(path=None):
        if path:
            page.goto(path)
        page.wait_for_load_state("load")
        found = page.evaluate(AXE_VIOLATIONS)
        assert [
            (each["id"], each["nodes"][0]["html"], each["nodes"][0]["failureSummary"])
            for each in found
        ] == [], page.url
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url

    def press(name, then):
        button(page, name).last.click()
        expect(page.get_by_text(then).last).to_be_visible()
        check()

    friend = visit(server, "A Rather Long Name Here")
    challenge = friend.post(f"/api/games/{friend.win_practice().id}/challenge")["url"]
    friend.win_daily()
    check("/")
    press("Play", "Tap two cards")
    expect(stock(page)).to_be_visible()
    press("Menu", "Rules and tips")
    page.keyboard.press("Escape")
    press("Finish", "Keep playing")
    press("Finish", "Game finished")
    press("Challenge a friend", "Send this link")

    game = open_deck(page, trap())
    play(page, hinted_line(trap())[:30])
    press("Coach", "Can I still win?")
    open_deck(page, DEAD_END)
    card(page, "Kc").click()
    expect(page.get_by_role("region", name="Stuck")).to_be_visible()
    check()
    page.goto(f"/games/{game}")
    control(page, "Menu").click()
    press("Finish this game", "Keep playing")
    press("Finish", "Game finished")
    check(f"/games/{game}/review")
    press("Show the winning line", "Best: ")

    page.goto("/groups")
    page.get_by_label("Group name").fill("Family")
    press("Make the group", "Replace the link")
    check(f"{page.url}?leave")
    paths = """/ /daily /daily/2026-01-05 /leaderboard /leaderboard?board=streaks /rules
        /me /me/restore /me/delete /me/others
        /deck /groups /embed /embedding /race/BCDFGH /nowhere"""
    for path in (*paths.split(), challenge, friend.get(f"/api/games/{game}/link")["url"]):
        check(path)
    for name, then in (
        ("Move to another device", "It works once"),
        ("Leave this device", "Before you leave"),
    ):
        page.goto("/me")
        press(name, then)

    page.goto("/")
    press("Create a race", "Race lobby")
    press("Steady", "Computer (steady)")
    press("I'm ready", "Get ready")
    expect(page.locator("[data-card]").first).to_be_visible()
    expect(page.get_by_role("timer")).to_be_hidden()
    check()
    press("Finish", "Keep playing")
    press("Finish", "You came")


def test_a_cold_table_is_light_steady_and_all_our_own(server, new_page):
    warm = new_page()
    game = open_deck(warm, EASY)
    page = new_page(storage_state=warm.context.storage_state(), viewport=PHONE)
    # Plain HTTP gets gzip and not Brotli, so this is the heavier case.
    page.set_extra_http_headers({"Accept-Encoding": "gzip"})
    network, urls, sizes = page.context.new_cdp_session(page), [], []
    network.send("Network.enable")
    network.on("Network.requestWillBeSent", lambda event: urls.append(event["request"]["url"]))
    network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    page.goto(f"/games/{game}", wait_until="networkidle")
    expect(card(page, "Ks")).to_be_visible()
    assert 10_000 < sum(sizes) <= 35_000
    assert all(url.startswith((server.url, "data:")) for url in urls)
    shifts = """new Promise((resolve) => {
        const observer = new PerformanceObserver(() => {});
        observer.observe({ type: "layout-shift", buffered: true });
        resolve(observer.takeRecords().reduce((sum, shift) => sum + shift.value, 0));
    })"""
    assert page.evaluate(shifts) == 0
    print(f"cold table: {sum(sizes)} bytes in {len(sizes)} requests")


def test_the_start_screen_offers_levels_only_where_there_are_some(page):
    page.goto("/")
    page.get_by_label("Strict").check()
    expect(page.get_by_text("Medium", exact=True).last).to_be_hidden()
    expect(page.get_by_text("Winnable", exact=True)).to_be_visible()
    page.get_by_label("Relaxed").check()
    expect(page.get_by_text("Medium", exact=True).last).to_be_visible()


def test_theme_and_deck_are_remembered(page):
    open_deck(page, EASY)
    colours = """() => [".table", "[data-card='4d'] .face"].map((selector) => {
        const style = getComputedStyle(document.querySelector(selector));
        return style.color + style.backgroundColor;
    })"""
    before = page.evaluate(colours)
    control(page, "Menu").click()
    page.get_by_label("Theme").select_option("dark")
    page.get_by_label("Suits").select_option("four")
    page.reload()
    expect(card(page, "4d")).to_be_visible()
    assert not set(before) & set(page.evaluate(colours))


@pytest.mark.parametrize(
    ("zone", "hour"), [("Pacific/Pago_Pago", "13:00"), ("Pacific/Kiritimati", "14:00")]
)
def test_each_zone_sees_the_same_daily_change_over_in_its_own_time(new_page, zone, hour):
    page = new_page(timezone_id=zone, locale="en-GB")
    page.clock.install(time=datetime.now(UTC) + timedelta(days=400))
    page.goto("/")
    number = (datetime.now(UTC) - datetime(2026, 1, 1, tzinfo=UTC)).days + 1
    expect(page.get_by_role("heading", level=1)).to_have_text(f"Daily #{number}")
    expect(page.locator("[data-countdown]")).to_have_text(re.compile(rf"in [\d:]+, at {hour} your"))
    with page.expect_navigation():  # Left open overnight, it fetches the new day.
        page.clock.fast_forward("24:00:00")


def test_on_plain_http_the_text_to_share_is_shown_to_copy(site_folder, new_page):
    server = Server(site_folder)
    url = server.environment["PYRAMID_SITE_URL"] = f"http://plain.test:{server.port}"
    with server:
        page = new_page(url)
        page.goto("/")
        assert page.evaluate("[navigator.clipboard, navigator.share]") == [None, None]
        button(page, "Play").click()
        control(page, "Finish").click()
        button(page.get_by_role("dialog"), "Finish").click()
        button(page, "Share").click()
        shared = re.compile(rf"^Pyramid Daily #\d+ \(\w+\)\n⬛{{7}} 0 points\n{url}/daily/[\d-]+$")
        expect(page.get_by_label("Text to copy")).to_have_value(shared)


def test_a_shared_computer_makes_way_and_the_recovery_code_brings_the_player_back(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("/me")
    page.get_by_label("Your name on the boards").fill("First pupil")
    button(page, "Save").click()
    button(page, "Leave this device").click()
    code = page.locator(".code").inner_text()
    button(page, "I have saved it: leave").click()
    page.goto("/me")
    expect(page.get_by_role("heading", level=1)).to_have_text("Hello, stranger")
    page.get_by_role("link", name="Enter a code").click()
    page.get_by_label("Transfer or recovery code").fill(code.lower())
    button(page, "Confirm").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("First pupil")


def test_a_bad_deck_is_named_and_kept_for_correcting(page):
    typed = " ".join(EASY).replace("Ac", "Xc")
    page.goto("/deck")
    page.get_by_label("Cards").fill(typed)
    button(page, "Play this deck").click()
    expect(page.get_by_role("alert")).to_contain_text('Line 1: "Xc" is not a card')
    page.get_by_label("Cards").fill(page.get_by_label("Cards").input_value().replace("Xc", "Ac"))
    button(page, "Play this deck").click()
    play(page, EASY_LINE[:1])
    expect_score(page, 5)
