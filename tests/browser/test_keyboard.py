"""Shortcuts on other layouts, with modifiers, and held down."""

from playwright.sync_api import expect

from tests.support.browser import card, control, open_deck, stock
from tests.support.decks import EASY

CONTROL, SHIFT = 2, 8
# What each layout types at the places of D, Z and U on a US keyboard.
SCRIPTS = {"Russian": "вяг", "Greek": "δζθ", "Hebrew": "גזו", "Arabic": "يئع", "Thai": "กผี"}


def strike(page, key, code, modifiers=0):
    """Playwright's own keyboard is a US one."""
    session = page.context.new_cdp_session(page)
    for kind in ("rawKeyDown", "keyUp"):
        event = {"type": kind, "key": key, "code": code, "modifiers": modifiers}
        session.send("Input.dispatchKeyEvent", event)


def hold(page, key):
    for _ in range(5):
        page.keyboard.down(key)
    page.keyboard.up(key)


def expect_stock(page, cards):
    expect(stock(page)).to_have_attribute("data-stock", str(cards))


def test_shortcuts_on_other_layouts_and_with_modifiers(page):
    open_deck(page, EASY)
    for draw, *undos in SCRIPTS.values():
        for undo, code in zip(undos, ("KeyZ", "KeyU"), strict=True):
            strike(page, draw, "KeyD")
            expect_stock(page, 23)
            strike(page, undo, code)
            expect_stock(page, 24)

    for _ in range(6):
        strike(page, "d", "KeyH")  # Dvorak
    expect_stock(page, 18)
    strike(page, "z", "KeyW")  # AZERTY
    strike(page, "z", "KeyW", CONTROL)
    strike(page, "я", "KeyZ", CONTROL)
    page.keyboard.press("Control+z")
    page.keyboard.press("Meta+z")
    expect_stock(page, 23)

    strike(page, "w", "KeyZ")  # AZERTY
    strike(page, "à", "KeyZ")  # BÉPO
    strike(page, ";", "KeyZ")  # Dvorak
    strike(page, "Z", "KeyZ", CONTROL | SHIFT)  # Redo, elsewhere.
    page.keyboard.press("Control+Alt+z")  # AltGr, on Windows.
    page.keyboard.press("Control+Backspace")
    page.keyboard.press("d")
    expect_stock(page, 22)


def test_the_start_screens_digits_on_azerty(page):
    page.goto("/")
    strike(page, "@", "Digit2", SHIFT)
    expect(page.locator("[value=classic]")).to_be_checked()
    strike(page, "é", "Digit2")
    expect(page.get_by_role("heading", level=1)).to_have_text("Relaxed")
    page.goto("/")
    strike(page, "1", "Digit1", SHIFT)
    expect(page.get_by_role("heading", level=1)).to_have_text("Classic")


def test_a_held_key_acts_once(page):
    open_deck(page, EASY)
    for key, left in (("Space", 23), ("d", 22), ("Enter", 21), ("u", 22)):
        hold(page, key)
        expect_stock(page, left)
    for key, left in (("Enter", 21), ("Space", 20)):
        stock(page).focus()
        hold(page, key)
        expect_stock(page, left)
    control(page, "Undo").focus()
    hold(page, "Enter")
    expect_stock(page, 21)

    card(page, "Ks").focus()
    hold(page, "ArrowRight")
    expect(card(page, "6d")).to_be_focused()
    hold(page, "Escape")
    expect(page.get_by_role("dialog")).to_be_visible()
