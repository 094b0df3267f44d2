"""Luck and mistakes, on the review's page and on the player's own."""

from playwright.sync_api import expect

from tests.support.browser import DESKTOP, SMALLEST, button, card, finish
from tests.support.decks import EASY
from tests.support.losses import example

BADGE = "(card) => getComputedStyle(card, '::after').content"


def lose(page, name):
    deal, moves = example(name)
    return finish(page, deal.deck, moves)


def test_doomed_cards_are_marked_and_luck_is_not_called_a_mistake(new_page):
    page = new_page(viewport=SMALLEST)
    page.goto(f"/games/{lose(page, 'known order')}/review")
    expect(page.locator("#caption")).to_contain_text("Mistake")
    expect(page.locator(".doomed")).to_have_count(1)
    expect(card(page, "8c")).to_have_accessible_description("This move doomed what is marked “×”.")
    assert card(page, "8c").evaluate(BADGE) == '"×"'
    expect(page.locator("#method")).to_be_hidden()
    button(page, "Previous move").click()
    expect(page.locator(".doomed")).to_have_count(0)
    expect(card(page, "8c")).to_have_accessible_description("")

    page.goto(f"/games/{lose(page, 'luck')}/review")
    expect(page.locator("#caption")).to_contain_text("Unlucky")
    expect(page.locator("main")).not_to_contain_text("mistake", ignore_case=True)
    expect(page.locator("#method")).to_contain_text("shuffles of the cards not yet seen")
    for part in ("#verdict", "#board", "#autoplay"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    verdict, caption = (page.locator(part).bounding_box() for part in ("#verdict", "#caption"))
    assert verdict["y"] + verdict["height"] <= caption["y"]
    page.set_viewport_size(DESKTOP)
    verdict, board = (page.locator(part).bounding_box() for part in ("#verdict", "#board"))
    assert verdict["x"] >= board["x"] + board["width"]


def test_the_players_page_asks_for_missing_verdicts_whatever_is_in_the_way(page):
    _, _, withheld = (lose(page, name) for name in ("stranded", "luck", "known order"))
    finish(page, EASY, ["Ks", "finish"])
    refusals = ["busy", "rate_limited"]

    def answer(route):
        if refusals or withheld in route.request.url:
            error = refusals.pop(0) if refusals else "withheld"
            route.fulfill(status=429, json={"error": error, "message": f"Refused as {error}."})
        else:
            route.continue_()

    page.route("**/api/games/*/review", answer)
    page.goto("/me")
    expect(page.locator("#review-fault")).to_have_text("Refused as rate_limited.")
    expect(page.locator(".key b")).to_have_text(["0", "0", "0", "4", "0"])
    button(page, "Ask again").click()
    expect(page.locator(".key b")).to_have_text(["1", "1", "1", "1", "0"])
    expect(page.locator("#mistake-share")).to_have_text("25%")

    page.unroute("**/api/games/*/review")
    page.reload()
    expect(page.locator("#mistake-share")).to_have_text("50%")
    expect(page.get_by_text("It may rise")).to_be_hidden()
    page.reload()
    expect(page.locator(".key b")).to_have_text(["2", "1", "1", "0"])
    expect(page.locator("script[src*='profile']")).to_have_count(0)
