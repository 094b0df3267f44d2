"""A browser that has visited once, and a network that can be taken away from it."""

import re

from playwright.sync_api import expect

from tests.support.browser import PHONE, button

KEPT = """(kind) => Object.keys(localStorage)
    .filter((key) => key.startsWith(`pyramid-kept:${kind}`))
    .map((key) => JSON.parse(localStorage[key]))"""


def after_one_visit(new_page, relay, **options):
    page = new_page(relay.url, service_workers="allow", **{"viewport": PHONE} | options)
    page.goto("/")
    page.wait_for_function("() => navigator.serviceWorker.controller")
    return page


def mend(relay, *pages):
    relay.is_cut = relay.drops_answers = False
    for page in pages:
        page.evaluate("dispatchEvent(new Event('online'))")


def kept(page, kind=""):
    return page.evaluate(KEPT, kind)


def dealt_deck(page):
    """The deck of the game that the device has just dealt."""
    page.wait_for_url(re.compile(r"/offline/\w+-"))
    expect(page.locator("[data-card]").first).to_be_visible()
    (record,) = kept(page, f"device:{page.url.rsplit('/', 1)[1]}")
    return tuple(record["deal"]["deck"])


def deal_offline(page, rules="classic"):
    page.goto("/")
    expect(page.get_by_role("heading", name="You are offline")).to_be_visible()
    page.get_by_text("Options:").click()
    page.locator(f"[value={rules}]").check()
    button(page, "Deal").click()
    return dealt_deck(page)
