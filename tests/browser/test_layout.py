"""What must be in view, on the screens that people have."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    DESKTOP,
    PHONE,
    SIDEWAYS,
    SMALLEST,
    become,
    button,
    card,
    choose,
    open_deck,
    play,
    stock,
)
from tests.support.decks import DEAD_END, EASY, EASY_LINE, trap
from tests.support.racing import play_race

PROJECTOR = {"width": 1920, "height": 1080}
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


# The corner that holds the index is the card's own, and not under another card or a panel.
INDICES_SHOW = """([across, down]) => {
    return [...document.querySelectorAll("[data-card]")].every((card) => {
        const { left, top, width } = card.getBoundingClientRect();
        return card.contains(document.elementFromPoint(left + width * across, top + width * down));
    });
}"""
ALL_IN_VIEW = """(selector) => [...document.querySelectorAll(selector)].every((element) => {
    const { bottom, right } = element.getBoundingClientRect();
    return bottom <= innerHeight && right <= innerWidth;
})"""


@pytest.mark.parametrize(
    ("rules", "side"),
    [("classic", "left"), ("open-stock", "right"), ("draw-three", "left"), ("draw-three", "right")],
)
def test_the_table_fits_each_screen_and_every_control_can_be_hit(page, rules, side):
    choose(page, side=side)
    open_deck(page, trap(), rules)
    play(page, ["draw"])
    expect(card(page, trap()[28])).to_be_visible()
    for viewport in (SMALLEST, SIDEWAYS, PHONE, DESKTOP):
        page.set_viewport_size(viewport)
        page.wait_for_function(EVERYTHING_CAN_BE_HIT)
        page.wait_for_function(INDICES_SHOW, arg=[0.45, 0.52])
        is_on_the_left = (
            stock(page).bounding_box()["x"] < card(page, trap()[28]).bounding_box()["x"]
        )
        assert is_on_the_left == (side == "left")


@pytest.mark.parametrize("side", ["left", "right"])
def test_the_stuck_panel_hides_no_index_on_a_phone_on_its_side(new_page, side):
    page = new_page(viewport=SIDEWAYS)
    choose(page, side=side)
    open_deck(page, DEAD_END)
    card(page, "Kc").click()
    expect(page.get_by_role("region", name="Stuck")).to_be_visible()
    page.wait_for_function(INDICES_SHOW, arg=[0.25, 0.3])


def test_small_cards_are_in_large_print_unless_the_player_chooses(page):
    open_deck(page, EASY)
    drawing = card(page, "Ks").locator("use")

    def expect_face(name):
        expect(drawing).to_have_attribute("href", re.compile(f"#{name}$"))
        expect(page.locator(".covered")).to_have_count(21)

    expect_face("Ks")
    page.set_viewport_size(SMALLEST)
    expect_face("Ks-large")
    page.keyboard.press("n")
    page.get_by_label("Faces").select_option("Illustrated")
    expect_face("Ks")
    page.set_viewport_size(DESKTOP)
    page.get_by_label("Faces").select_option("Large print")
    expect_face("Ks-large")


def test_the_stock_thins_as_the_waste_deepens_and_the_pass_is_said_once(page):
    open_deck(page, EASY)
    depths = """[".stock", ".slot"].map((pile) =>
        -parseFloat(getComputedStyle(document.querySelector(pile), "::before").bottom) || 0)"""
    full, empty = page.evaluate(depths)
    for _ in range(18):
        page.keyboard.press("d")
    expect(stock(page)).to_have_text("6")
    thin, deep = page.evaluate(depths)
    assert full > deep > thin > empty == 0
    for _ in range(7):
        page.keyboard.press("d")
    expect(page.locator("#passes")).to_have_text("2 of 3")
    assert page.locator("#table").inner_text().lower().count("pass") == 1


def test_labels_grow_with_the_screen(page):
    open_deck(page, EASY)
    sizes = """[".panel dt", ".controls button", ".pairs li"].map((label) =>
        parseFloat(getComputedStyle(document.querySelector(label)).fontSize))"""
    small = page.evaluate(sizes)
    page.set_viewport_size(PROJECTOR)
    assert all(large > 1.4 * each for large, each in zip(page.evaluate(sizes), small, strict=True))


def test_a_chromebook_shows_the_daily_the_race_and_the_board_without_scrolling(page):
    page.goto("/")
    for control in (
        page.get_by_role("link", name="Pyramid Solitaire"),
        button(page, "Play"),
        button(page, "Create a race"),
        page.get_by_label("Or join with a code"),
        page.get_by_role("link", name="See the whole board"),
        page.locator("[data-deal]"),
    ):
        expect(control).to_be_in_viewport(ratio=1)


def test_a_win_ends_in_one_main_step_after_the_score_has_counted_up(new_page):
    page = new_page(viewport=SMALLEST, reduced_motion="no-preference")
    open_deck(page, EASY)
    page.evaluate("""self.seen = new Set(); new MutationObserver(() => {
        if (result.open) seen.add(result.querySelector(".total b").textContent);
    }).observe(result, { childList: true, subtree: true })""")
    play(page, EASY_LINE)
    expect(page.locator("#sunrise")).to_be_visible()
    page.wait_for_function("() => seen.has('815')")
    assert page.evaluate("Math.min(...seen)") < 400
    expect(page.locator("#result .primary")).to_have_text("New deal")
    for viewport in (SMALLEST, SIDEWAYS, DESKTOP):
        page.set_viewport_size(viewport)
        expect(page.locator("#result .primary")).to_be_in_viewport(ratio=1)


def test_a_spectator_sees_three_racers_whole_and_a_winner_is_spared_the_rules(
    server, new_page, visit
):
    winner, *others = racers = [visit(server) for _ in range(3)]
    code = winner.post("/api/races")["code"]
    for step in ("join", "ready"):
        for racer in racers:
            racer.post(f"/api/races/{code}/{step}")
    play_race(winner, code)
    page = new_page(viewport=DESKTOP)
    page.goto(f"/race/{code}")
    expect(page.locator("#standings .won")).to_have_count(1)
    expect(button(page.locator("#standings .won"), "Watch")).to_be_in_viewport(ratio=1)
    page.wait_for_function(ALL_IN_VIEW, arg="#standings li")

    for racer in others:
        play_race(racer, code, moves=3)
    expect(page.locator("#subline")).to_contain_text("Without a clear")
    become(page, winner)
    page.reload()
    expect(page.locator("#podium .own")).to_be_visible()
    expect(page.locator("#subline")).not_to_contain_text("Without a clear")


def test_a_projector_shows_a_whole_class_from_the_lobby_to_the_podium(server, page, visit):
    page.goto("/")
    button(page, "Create a race").click()
    button(page, "Host without racing").click()
    expect(page.locator("#entrants li")).to_have_count(0)
    race = f"/api/races/{page.url[-6:]}"
    for _ in range(40):
        pupil = visit(server)
        pupil.post(f"{race}/join")
        pupil.post(f"{race}/ready")
    expect(page.locator("#entrants li.ready")).to_have_count(40)
    expect(page.locator(".address")).to_have_text(server.url)
    for viewport in (PROJECTOR, DESKTOP):
        page.set_viewport_size(viewport)
        page.wait_for_function(ALL_IN_VIEW, arg="#entrants li, .address, .invitation .code, .qr")
    button(page, "Start now").click()
    tiles = page.locator("#standings li")
    expect(tiles.last).to_be_visible()
    for viewport in (PROJECTOR, DESKTOP):
        page.set_viewport_size(viewport)
        page.wait_for_function(ALL_IN_VIEW, arg="#standings li")
        last = tiles.last.bounding_box()
        assert last["y"] + last["height"] > 0.85 * viewport["height"]
    button(page, "End the race now").click()
    button(page, "End the race").click()
    expect(page.locator("#podium li")).to_have_count(3)
    expect(tiles).to_have_count(37)
