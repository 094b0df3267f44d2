"""Every way of playing a card, and every control."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    PHONE,
    button,
    card,
    centre,
    control,
    expect_score,
    game_id,
    open_deck,
    play,
    skip_prompts,
    stock,
)
from tests.support.decks import DEAD_END, EASY, EASY_LINE, trap, winning_line


def expect_win(page):
    expect(page.get_by_role("heading", name="Pyramid cleared!")).to_be_visible()


def drag(page, pointer, start, end):
    session = page.context.new_cdp_session(page)
    path = [start, ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2), end, end]
    for step, (x, y) in enumerate(path):
        if pointer == "touch":
            kind = ("touchStart", "touchMove", "touchMove", "touchEnd")[step]
            points = [] if kind == "touchEnd" else [{"x": x, "y": y}]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        else:
            kind = ("mousePressed", "mouseMoved", "mouseMoved", "mouseReleased")[step]
            event = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1}
            session.send("Input.dispatchMouseEvent", event | {"pointerType": pointer})


@pytest.mark.parametrize("rules", ["thirteens", "open-stock", "strict", "draw-three"])
def test_a_game_is_won_by_taps_alone(new_page, rules):
    page = new_page(viewport=PHONE, has_touch=True, is_mobile=True)
    open_deck(page, trap(rules), rules)
    play(page, winning_line(trap(rules), rules), "tap")
    expect_win(page)


@pytest.mark.parametrize("pointer", ["mouse", "touch", "pen"])
def test_a_game_is_won_by_dragging(new_page, pointer):
    page = new_page(has_touch=pointer == "touch", reduced_motion="no-preference")
    open_deck(page, EASY)
    for move in EASY_LINE:
        start, end = centre(card(page, move[:2])), centre(card(page, move[-2:]))
        drag(page, pointer, start, end if "+" in move else (start[0], start[1] - 60))
        expect(card(page, move[:2])).to_have_count(0)
    expect_win(page)
    expect(page.locator(".parts")).to_have_text(re.compile(r"\+140.*\+175.*\+500"))
    expect(page.locator("#best")).to_have_text("815")


def test_a_game_is_won_by_keyboard_alone(page):
    open_deck(page, trap())
    for move in winning_line(trap()):
        for name in move.split("+"):
            if name in ("draw", "recycle"):
                page.keyboard.press("d")
                continue
            expect(card(page, name)).to_be_visible()
            for _ in range(10):
                if page.evaluate("document.activeElement.dataset.card") != name:
                    page.keyboard.press("ArrowRight")
            page.keyboard.press("Enter")
    expect_win(page)


def test_each_shortcut(page):
    skip_prompts(page)
    open_deck(page, EASY)
    card(page, "4d").click()
    for left, key in zip(
        (23, 22, 21, 22, 23, 24), ("Space", "d", "Enter", "u", "z", "Backspace"), strict=True
    ):
        page.keyboard.press(key)
        expect(stock(page)).to_have_attribute("data-stock", str(left))
    page.keyboard.press("Alt+d")
    page.keyboard.press("h")
    expect(page.locator(".marked")).to_have_attribute("data-card", "Ks")
    expect(stock(page)).to_have_attribute("data-stock", "24")

    expect(card(page, "4d")).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("Escape")
    expect(card(page, "4d")).to_have_attribute("aria-pressed", "false")
    for key in ("Escape", "n"):
        expect(page.get_by_role("dialog")).to_have_count(0)
        page.keyboard.press(key)
        expect(page.get_by_role("dialog", name="Classic")).to_be_visible()
        page.keyboard.press("Escape")

    page.keyboard.press("m")
    page.reload()
    page.keyboard.press("n")
    expect(page.get_by_label("Sound")).not_to_be_checked()
    page.keyboard.press("Escape")
    button(page, "Pause").press("Tab")
    expect(card(page, "Ks")).to_be_focused()
    page.keyboard.press("Space")
    expect_score(page, 5)


def test_the_start_screen_has_shortcuts_and_a_memory(page):
    page.goto("/")
    page.get_by_label("Or join with a code").press("1")
    page.get_by_role("heading", name="Practice").click()
    for key, name in (("1", "Classic"), ("2", "Relaxed")):
        page.wait_for_load_state()
        page.keyboard.press(key)
        url = f"**/games/{game_id(page)}"
        expect(page.get_by_role("heading", level=1)).to_have_text(name)
        page.goto("/")
        expect(page.locator("#practice-choice")).to_have_text(f"{name} · Easy")
    page.get_by_text("Continue your Relaxed game").click()
    page.wait_for_url(url)


def test_ten_hurried_taps_draw_ten_cards_and_neither_zoom_nor_select(new_page):
    page = new_page(viewport=PHONE, has_touch=True, is_mobile=True)
    open_deck(page, EASY)
    x, y = centre(stock(page))
    for slide in (0, 0, 0, 18, 0, 0, 12, 0, 0, 0):
        drag(page, "touch", (x, y), (x + slide, y))
    expect(card(page, EASY[37])).to_be_visible()
    expect(stock(page)).to_have_attribute("data-stock", "14")
    assert page.evaluate("[visualViewport.scale, `${getSelection()}`]") == [1, ""]


def test_a_refusal_says_why_and_a_screen_reader_hears_it_all(page):
    open_deck(page, EASY)
    covered = "Ace of diamonds, row 6, covered by King of spades and 4 of diamonds"
    button(page, covered).click(position={"x": 10, "y": 10})
    expect(page.locator("#notice")).to_contain_text("is covered by the King of spades")
    play(page, ["4d+8d"])
    expect(page.locator("#notice")).to_have_text("4 + 8 makes 12, not 13.")
    card(page, "5d").click()
    expect(page.locator("#narration")).to_contain_text("Removed 5 of diamonds and 8 of diamonds.")
    expect(page.locator("#narration")).to_contain_text("Score 10.")
    stock(page).click()
    expect(page.locator("#narration")).to_have_text("Waste: Ace of hearts.")
    stock(page).click()
    expect(page.get_by_role("button", name="top of the waste")).to_have_attribute("data-card", "2h")


def test_stuck_offers_undo_or_a_new_deal_and_restart_keeps_the_deal(page):
    first = open_deck(page, DEAD_END)
    stuck = page.get_by_role("region", name="Stuck")
    card(page, "Kc").click()
    button(stuck, "Undo").click()
    expect(stuck).to_be_hidden()
    control(page, "Restart this deal").click()
    page.wait_for_url(lambda url: first not in url)
    card(page, "Kc").click()
    with page.expect_navigation():
        button(stuck, "New deal").click()
    expect(page.locator("#best")).to_have_text("5")


def test_finish_asks_first(server, page):
    page.goto("/daily")
    button(page, "Play").click()
    control(page, "Finish").click()
    button(page, "Keep playing").click()
    stock(page).click()
    control(page, "Restart").click()
    button(page.get_by_role("dialog"), "Restart").click()
    expect(stock(page)).to_have_attribute("data-stock", "24")
    line = winning_line(server.deck_of(game_id(page)))
    play(page, line[:20])
    control(page, "Finish").click()
    button(page.get_by_role("dialog"), "Finish").click()
    expect(page.get_by_role("dialog")).to_contain_text("1 move taken back")


@pytest.mark.parametrize(("preference", "moves"), [("no-preference", True), ("reduce", False)])
def test_motion_follows_the_players_preference(new_page, preference, moves):
    page = new_page(reduced_motion=preference)
    open_deck(page, EASY)
    script = "card => (card.click(), document.getAnimations().length > 0)"
    assert card(page, "Ks").evaluate(script) is moves
