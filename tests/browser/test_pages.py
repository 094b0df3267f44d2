"""The pages around the table: the start screen, time zones, sharing and shared computers."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    button,
    control,
    expect_score,
    game_id,
    play,
)
from tests.support.decks import EASY, EASY_LINE
from tests.support.server import Server


def test_the_start_screen_offers_levels_only_where_there_are_some(page):
    page.goto("/")
    expect(page.get_by_role("radio")).to_have_count(0)
    page.get_by_text("Options: Classic · Easy").click()
    page.get_by_label("Hard").check()
    page.get_by_label("Strict").check()
    expect(page.locator("#practice-choice")).to_have_text("Strict · Winnable")
    expect(page.get_by_text("Medium", exact=True).last).to_be_hidden()
    expect(page.get_by_text("Winnable", exact=True)).to_be_visible()
    page.get_by_label("Open Stock").check()
    expect(page.get_by_text("Medium", exact=True).last).to_be_visible()
    expect(page.locator("#practice-choice")).to_have_text("Open Stock · Hard")
    expect(page.locator("#practice")).to_contain_text("players of Microsoft's Pyramid know")
    page.locator("[data-deal]").click()
    control(page, "Menu").click()
    expect(page.get_by_role("dialog", name="Open Stock Hard")).to_be_visible()
    page.goto("/")
    expect(page.locator("#practice-choice")).to_have_text("Open Stock · Hard")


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
        shared = re.compile(
            r"^Pyramid Daily #\d+ \(\w+\)\n([⬛⬜]{7}\n){7}0 points\nNothing taken back\n"
            rf"{url}/daily/[\d-]+\?from={game_id(page)}$"
        )
        expect(page.get_by_label("Text to copy")).to_have_value(shared)


def test_a_shared_computer_makes_way_and_the_recovery_code_brings_the_player_back(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("/me")
    page.get_by_label("Your name on the boards").fill("First pupil")
    button(page, "Save").click()
    page.get_by_role("link", name="Devices and data").click()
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


def test_a_day_with_no_deal_yet_shows_progress_from_each_press_even_after_back(page):
    page.goto("/daily/2026-01-09")
    page.route("**/daily/*", lambda route: route.fulfill(status=204))  # So the page stays.
    sign = page.get_by_text("Finding this day's deal")
    for _ in range(2):
        expect(sign).to_be_hidden()
        button(page, "Play unranked").click(no_wait_after=True)
        expect(sign).to_be_visible()
        # Playwright's Chromium has no back-forward cache, so this stands in for it.
        page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")
