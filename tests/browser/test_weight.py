"""A table on a cold cache and a poor network."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from games.engine.cards import card_label
from tests.support.browser import PHONE, button, card, expect_score, game_id, open_deck, stock
from tests.support.catalogues import TRANSLATED
from tests.support.decks import EASY

PICTURES_AND_FONTS = (".svg", ".png", ".woff2")
LAYOUT_SHIFT = """new Promise((resolve) => {
    const observer = new PerformanceObserver(() => {});
    observer.observe({ type: "layout-shift", buffered: true });
    resolve(observer.takeRecords().reduce((sum, shift) => sum + shift.value, 0));
})"""
INDEX = "(face) => getComputedStyle(face, '::before').content"
BODIES = """["navigation", "resource"].flatMap((kind) => performance.getEntriesByType(kind))
    .map((entry) => [entry.name.split("#")[0], entry.encodedBodySize])"""


def cold_page(new_page, kind="practice", language="en"):
    warm = new_page()
    if kind == "daily":
        warm.goto("/")
        button(warm, "Play").click()
    game = game_id(warm) if kind == "daily" else open_deck(warm, EASY)
    state = warm.context.storage_state()
    return new_page(storage_state=state, viewport=PHONE, locale=language), f"/games/{game}"


def is_decoration(url):
    return urlsplit(url).path.endswith(PICTURES_AND_FONTS)


@pytest.mark.parametrize(
    ("kind", "language"),
    [*(("practice", each) for each in ("en", *TRANSLATED)), ("daily", "en"), ("daily", "ar")],
)
def test_a_cold_table_is_light_steady_and_all_our_own(server, new_page, kind, language):
    page, path = cold_page(new_page, kind, language)
    # Plain HTTP gets gzip and not Brotli, so this is the heavier case.
    page.set_extra_http_headers({"Accept-Encoding": "gzip"})
    page.goto(path, wait_until="networkidle")
    expect(page.locator("[data-card]")).to_have_count(28)
    bodies = dict(sorted(page.evaluate(BODIES)))  # Of a file that many cards use, the largest.
    assert all(url.startswith(server.url) for url in bodies)
    assert {"deck.svg", "joined.js", "figtree.woff2"} <= {url.rsplit("/", 1)[1] for url in bodies}
    decoration = sum(size for url, size in bodies.items() if is_decoration(url))
    code = sum(bodies.values()) - decoration
    assert page.locator("html").get_attribute("lang") == language
    assert 10_000 < code <= 30_000
    assert 10_000 < decoration <= 60_000
    assert page.evaluate(LAYOUT_SHIFT) == 0
    print(f"{kind}, {language}: {code} bytes of code, {decoration} of decoration")


def test_the_dailys_code_is_on_the_device_before_its_clock_starts(new_page):
    page = new_page()
    page.goto("/", wait_until="networkidle")
    button(page, "Play").click()
    expect(page.locator("[data-card]")).to_have_count(28)
    sizes = "performance.getEntriesByType('resource').map((e) => [e.name, e.transferSize])"
    code = {url: size for url, size in page.evaluate(sizes) if url.endswith((".js", ".css"))}
    assert {"joined.js", "daily.js", "game.css"} <= {url.rsplit("/", 1)[1] for url in code}
    assert [url for url, size in code.items() if size] == []


def test_no_picture_or_font_competes_with_the_scripts(new_page):
    page, path = cold_page(new_page)
    held, asked_for = [], []
    page.route("**/pages/game.js", lambda route: held.append(route))
    page.on("request", lambda request: asked_for.append(request.url))
    page.goto(path, wait_until="commit")
    # Looking at the page any sooner would style it with only some of its sheets.
    page.wait_for_function("() => performance.getEntriesByName('first-contentful-paint').length")
    expect(page.get_by_text("Dealing…")).to_be_visible()
    page.screenshot()  # By then it has asked for whatever it needs to paint.
    assert {url.rsplit("/", 1)[1] for url in asked_for if is_decoration(url)} <= {"icon.svg"}
    held[0].continue_()
    expect(card(page, "Ks")).to_be_visible()


def test_the_cards_can_be_read_if_their_drawings_never_come(new_page):
    page, path = cold_page(new_page)
    page.route("**/deck.svg*", lambda route: route.abort())
    page.goto(path, wait_until="networkidle")
    stock(page).click()
    for name in ("Td", EASY[28]):
        assert card(page, name).locator(".face").evaluate(INDEX) == f'"{card_label(name)}"'


def test_play_begins_before_any_picture_or_font_and_they_move_nothing(new_page):
    page, path = cold_page(new_page)
    held = []
    page.route(is_decoration, lambda route: held.append(route))
    page.goto(path, wait_until="domcontentloaded")
    assert card(page, "Td").locator(".face").evaluate(INDEX) == '"10♦"'
    card(page, "Ks").click()
    expect_score(page, 5)
    boxes = "[...document.querySelectorAll('main :is(button, dd, li)')].map((e) => e.offsetWidth)"
    before = page.evaluate(boxes)
    assert len(held) >= 3
    for route in held:
        route.continue_()
    page.unroute(is_decoration)
    page.wait_for_load_state("networkidle")
    page.wait_for_function("() => document.querySelector('.face use').getBBox().width > 99")
    assert page.evaluate(boxes) == before
    stock(page).click()
    assert card(page, EASY[28]).locator(".face").evaluate(INDEX) == '""'
