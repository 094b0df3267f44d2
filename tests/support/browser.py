"""Drives the real pages in Chromium."""

import os
import re

from playwright.sync_api import Page, expect

from games.engine.game import play as play_move
from games.engine.moves import parse_move
from tests.support.decks import game_of
from tests.support.processes import require_program

SIDEWAYS = {"width": 568, "height": 320}
SMALLEST = {"width": 320, "height": 568}
PHONE = {"width": 390, "height": 844}
DESKTOP = {"width": 1366, "height": 650}

# An element's centre, if it is safe to click at once: it is unique, enabled, still and on top.
_POINT_IF_READY = """(selector) => {
    const [element, twin] = document.querySelectorAll(selector);
    if (!element || twin || element.matches(":disabled, [aria-disabled=true]")) return null;
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) return null;
    const { left, top, width, height } = element.getBoundingClientRect();
    const point = [left + width / 2, top + height / 2];
    return element.contains(document.elementFromPoint(...point)) ? point : null;
}"""
# Text or a control that is past a side of the window, and not in something that scrolls to it.
OUT_OF_SIGHT = """() => {
    const range = document.createRange();
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const boxes = [...document.querySelectorAll("a, button, input, select, img")]
        .map((element) => [element, element.getBoundingClientRect()]);
    while (walker.nextNode()) {
        range.selectNode(walker.currentNode);
        boxes.push([walker.currentNode.parentElement, range.getBoundingClientRect()]);
    }
    const exempt = ".unseen, .scrolls, .panel h1, #markers, #caption";
    const isOut = ({ left, right, width }) => width > 0 && (left < -1 || right > innerWidth + 1);
    const found = boxes.filter(([element, box]) => isOut(box) && !element.closest(exempt));
    if (document.documentElement.scrollWidth > innerWidth) found.push([document.body]);
    return found.map(([element]) => element.outerHTML.slice(0, 120));
}"""

expect.set_options(timeout=20_000)


def launch_chromium(playwright, *flags):
    # The headless shell first: it draws no browser window, so a new page costs far less.
    installed = "chromium-headless-shell", "chromium-browser", "google-chrome", "chromium"
    names = os.environ.get("CHROMIUM"), *installed
    return playwright.chromium.launch(executable_path=require_program(*names), args=list(flags))


def script_url(page, name="ui/joined.js"):
    return re.search(r"/static/\w+/js/", page.content())[0] + name


def card(page, name):
    return page.locator(f'[data-card="{name}"]')


def stock(page):
    return page.locator("[data-stock]")


def control(page, name):
    """A button under the table. In a race the table shows first, so this waits for the cards."""
    return page.locator("body:has([data-stock]) .controls").get_by_role("button", name=name)


def expect_score(page, score):
    expect(page.locator("[data-score]")).to_have_attribute("data-score", str(score))


def expect_answered(page):
    """Waits until the server has every move. The page shows a move, score and all, before that."""
    page.wait_for_function("() => !localStorage[`pyramid-kept:${location.pathname.slice(7)}`]")


def game_id(page):
    page.wait_for_url("**/games/*")
    return page.url.rsplit("/", 1)[1]


def play(page, moves, how="click"):
    # A race's stock shows before its cards have come, and a tap on it then is refused.
    page.locator("[data-card]").first.wait_for(state="attached")
    for move in moves:
        is_turning = move in ("draw", "recycle")
        cards = [f'[data-card="{name}"]' for name in move.split("+")]
        for target in ["[data-stock]"] if is_turning else cards:
            _press(page, target, how)


def _press(page, selector, how="click"):
    """Playwright's own click draws several frames to see that a card is still, which is slow."""
    point = isinstance(page, Page) and page.evaluate(_POINT_IF_READY, selector)
    if not point:
        getattr(page.locator(selector), how)()
    else:
        (page.touchscreen.tap if how == "tap" else page.mouse.click)(*point)


def open_deck(page, deck, rules="classic"):
    page.goto("/deck")
    page.get_by_label("Cards").fill(" ".join(deck))
    page.get_by_label("Rule set").select_option(rules)
    page.get_by_role("button", name="Play this deck").click()
    expect(page.locator("[data-card]").first).to_be_visible()
    return game_id(page)


def finish(page, deck, moves):
    """Plays a whole game through the API as the page's visitor, and returns its id."""
    page.goto("/rules")
    (token,) = (each["value"] for each in page.context.cookies() if each["name"] == "csrftoken")

    def post(path, **body):
        return page.request.post(path, data=body, headers={"X-CSRFToken": token}).json()

    game = post("/api/games", deck=" ".join(deck))["id"]
    for version in range(0, len(moves), 100):
        post(f"/api/games/{game}/moves", version=version, moves=moves[version : version + 100])
    page.request.get(f"/games/{game}/result")  # This saves the result.
    return game


def become(page, visitor):
    cookies = [{"name": name, "value": value} for name, value in visitor.http.cookies.items()]
    page.context.add_cookies([cookie | {"url": visitor.origin} for cookie in cookies])
    return page


def give_up(page):
    control(page, "Finish").click()
    button(page.get_by_role("dialog"), "Finish").click()


def steps_of(deck, moves):
    """For each move, the selectors of what to tap, and of the card that it turns up if any."""
    game = game_of(deck)
    for move in map(parse_move, moves):
        game = play_move(game, move, 0)
        top = deck[game.position.waste.bit_length() - 1]
        targets = [f'[data-card="{name}"]' for name in move.cards] or ["[data-stock]"]
        yield targets, move.text == "draw" and f'[data-card="{top}"]'


def play_waiting_for_each_card(page, deck, moves):
    """As a person must, who cannot know the next move until they have seen what was turned."""
    for targets, turned in steps_of(deck, moves):
        for target in targets:
            _press(page, target)
        if turned:
            page.wait_for_function("(card) => document.querySelector(card)", arg=turned)


def open_game(page, visitor, game):
    """Makes the page the visitor's, and opens their game."""
    become(page, visitor)
    page.goto(f"/games/{game}")
    expect(page.locator("[data-card]").first).to_be_visible()


def choose(page, **settings):
    """Gives the page's device these settings, as if they had been picked on an earlier visit."""
    page.goto("/healthz")
    cookies = [{"name": name, "value": value, "url": page.url} for name, value in settings.items()]
    page.context.add_cookies(cookies)


def skip_prompts(page):
    choose(page, taught="7")


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
