"""Everyone can use every screen: with a screen reader, large type, zoom or forced darkness."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.browser import (
    DESKTOP,
    OUT_OF_SIGHT,
    SMALLEST,
    card,
    choose,
    control,
    open_deck,
    play,
    stock,
)
from tests.support.decks import EASY, EASY_LINE, trap
from tests.support.processes import ROOT, missing
from tests.support.tour import tour
from tests.support.tunnel import after_one_visit

AXE = ROOT / "node_modules/axe-core/axe.min.js"
# Every rule runs on every element. Describing those that pass would take longer than the checks.
AXE_VIOLATIONS = """async () => {
    const options = { rules: { "target-size": { enabled: true } }, resultTypes: ["violations"] };
    return (await axe.run(options)).violations;
}"""
SPADES, CARD_WHITE = (0x1D, 0x18, 0x40), (0xFF, 0xFD, 0xF8)
LARGE_TYPE = {"width": 360, "height": 640}, 32
ZOOMED = {"width": DESKTOP["width"] // 4, "height": DESKTOP["height"] // 4}, 16


@pytest.fixture
def page_with_axe(new_page):
    if not AXE.exists():
        missing("axe-core")

    def open_page(url=None, **options):
        page = new_page(url, bypass_csp=True, **options)
        page.add_init_script(path=AXE)
        return page

    return open_page


def violations(page):
    found = page.evaluate(AXE_VIOLATIONS)
    return [
        (each["id"], each["nodes"][0]["html"], each["nodes"][0]["failureSummary"]) for each in found
    ]


def enlarged(new_page, viewport, font_px):
    page = new_page(viewport=viewport)
    sizes = {"fontSizes": {"standard": font_px}}
    page.context.new_cdp_session(page).send("Page.setFontSizes", sizes)
    page.goto("/rules")
    assert page.evaluate("getComputedStyle(document.body).fontSize") == f"{font_px}px"
    return page


@pytest.mark.parametrize(("theme", "viewport"), [("light", SMALLEST), ("dark", DESKTOP)])
def test_no_screen_has_an_axe_violation_or_runs_off_the_side(
    server, page_with_axe, visit, theme, viewport
):
    page = page_with_axe(color_scheme=theme, viewport=viewport)

    def inspect():
        assert violations(page) + page.evaluate(OUT_OF_SIGHT) == [], page.url

    tour(page, server, visit, inspect)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_other_tables_have_no_axe_violation(page_with_axe, theme):
    page = page_with_axe(color_scheme=theme)
    open_deck(page, EASY)
    for table in ("Baize", "Plain"):
        control(page, "Menu").click()
        page.get_by_label(table).check()
        page.keyboard.press("Escape")
        assert violations(page) == []


def test_with_large_type_every_screen_wraps_or_scrolls(server, new_page, visit):
    page = enlarged(new_page, *LARGE_TYPE)

    def inspect():
        assert page.evaluate(OUT_OF_SIGHT) == [], page.url

    tour(page, server, visit, inspect)


@pytest.mark.parametrize(("viewport", "font_px"), [LARGE_TYPE, ZOOMED])
def test_an_enlarged_table_scrolls_to_each_control_and_card(new_page, viewport, font_px):
    page = enlarged(new_page, viewport, font_px)
    open_deck(page, trap())
    assert page.evaluate(OUT_OF_SIGHT) == []
    assert card(page, trap()[27]).bounding_box()["width"] >= 32
    # By the wheel, because Playwright's own clicks can scroll what a person cannot.
    page.mouse.move(5, 100)
    page.mouse.wheel(0, 2000)
    expect(control(page, "Menu")).to_be_in_viewport(ratio=0.99)
    stock(page).click()
    for name in ("Undo", "Hint", "Coach", "Restart", "New deal", "Menu"):
        control(page, name).click(trial=True)


@pytest.mark.parametrize(
    ("device", "theme"), [("light", "auto"), ("light", "dark"), ("dark", "light")]
)
def test_cards_keep_their_colours_when_the_browser_darkens_pages(new_page, device, theme):
    page = new_page(color_scheme=device, viewport={"width": 844, "height": 300})
    choose(page, theme=theme, taught="7")
    page.context.new_cdp_session(page).send("Emulation.setAutoDarkModeOverride", {"enabled": True})

    def expect_dark_spades_on_white(face):
        page.wait_for_load_state("networkidle")
        picture = Image.open(io.BytesIO(face.screenshot())).convert("RGB")
        counts = {colour: count for count, colour in picture.getcolors(100_000)}
        assert min(counts.get(SPADES, 0), counts.get(CARD_WHITE, 0)) > 50

    open_deck(page, EASY)
    for viewport in ({"width": 844, "height": 300}, {"width": 300, "height": 480}, DESKTOP):
        page.set_viewport_size(viewport)
        expect_dark_spades_on_white(card(page, "Ks"))
    page.goto("/rules")
    expect_dark_spades_on_white(page.locator(".face.suit-s").first)
    if device == "dark":  # Only then does Chromium let a page decline.
        sheet = Image.open(io.BytesIO(page.locator(".sheet p").first.screenshot())).convert("RGB")
        assert max(sheet.getcolors(100_000))[1] == (0xFF, 0xFC, 0xF5)


def test_the_offline_screens_have_no_axe_violation(page_with_axe, relay):
    page = after_one_visit(page_with_axe, relay, viewport=SMALLEST)

    def check(then):
        expect(page.get_by_text(then).filter(visible=True).first).to_be_visible()
        assert violations(page) + page.evaluate(OUT_OF_SIGHT) == [], page.url

    page.locator(".languages summary").click()
    check("Deutsch")
    open_deck(page, EASY)
    relay.cut()
    check("Reconnecting")
    play(page, EASY_LINE)
    check("The server will check")
    for path in ("/", "/daily", "/games/bcdfghjkmnpqrstv"):
        page.goto(path)
        check("the server")
