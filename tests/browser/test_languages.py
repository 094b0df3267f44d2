"""The real translations in a browser: picking one, its plurals, and how it fits a small phone."""

import pytest
from playwright.sync_api import expect

from frontend.script_words import call_numbers
from tests.support.browser import (
    OUT_OF_SIGHT,
    SMALLEST,
    become,
    button,
    card,
    centre,
    play,
    script_url,
    stock,
)
from tests.support.catalogues import TRANSLATED, catalogue_of, said_in
from tests.support.decks import EASY, EASY_LINE
from tests.support.server import Server
from tests.support.tunnel import after_one_visit

ROWS_OF = """(selector) => new Set([...document.querySelectorAll(selector)]
    .filter((each) => each.offsetWidth).map((each) => each.offsetTop)).size"""


def test_a_picked_language_outranks_the_browsers_and_goes_offline_too(new_page, relay):
    page = after_one_visit(new_page, relay, locale="fr-CA")
    page.goto("/rules")
    expect(page.locator("html")).to_have_attribute("lang", "fr")
    page.locator(".languages summary").click()
    expect(button(page, "English")).to_be_visible()
    button(page, "日本語").click()
    expect(page.locator("h1")).to_have_text(said_in("ja", "How to play"))
    page.wait_for_function("() => navigator.serviceWorker.controller.scriptURL.includes('=ja')")
    relay.cut()
    page.goto("/")
    expect(page.locator("h1").first).to_have_text(said_in("ja", "You are offline"))


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_small_phone_holds_each_language(server, new_page, visit, language):
    player = visit(server)

    def fits():
        assert page.evaluate(OUT_OF_SIGHT) == [], page.url

    player.win_daily()
    page = become(new_page(locale=language, viewport=SMALLEST), player)
    race = player.post("/api/races")["code"]
    for path in ("/", "/daily", "/leaderboard", "/climb", "/me", "/rules", f"/race/{race}"):
        page.goto(path)
        fits()
        assert page.evaluate(ROWS_OF, ".masthead nav a") == 1
    page.goto(f"/games/{player.practice().id}")
    expect(stock(page)).to_be_visible()
    fits()
    assert [page.evaluate(ROWS_OF, it) for it in (".controls button", ".panel dl div")] == [1, 1]
    play(page, EASY_LINE)
    expect(page.locator("#result details")).to_be_visible()
    fits()


def test_arabic_runs_from_the_right_but_its_cards_and_sums_do_not(server, new_page, visit):
    player = visit(server)
    game = player.practice()
    page = become(new_page(locale="ar-EG"), player)
    page.goto(f"/games/{game.id}")
    expect(page.locator("html")).to_have_attribute("dir", "rtl")

    def from_the_left(*parts):
        return [centre(part)[0] for part in parts] == sorted(centre(part)[0] for part in parts)

    actions = (page.locator(f".controls [data-action={name}]") for name in ("menu", "undo"))
    assert from_the_left(*actions)
    assert from_the_left(*(card(page, name) for name in EASY[21:28]))
    assert from_the_left(*page.locator("#pairs li").all())
    play(page, ["4d+5d"])
    expect(page.locator("#notice")).to_contain_text("\u20684 + 5\u2069")

    key = "The stock has %(count)s card."
    (number,) = (number for call, number in call_numbers().items() if call.first == key)
    say = "async ([module, key, all]) => all.map((await import(module)).ngettext.bind(0, key, ''))"
    said = page.evaluate(say, [script_url(page), number, [0, 1, 2, 103, 24, 100]])
    forms = catalogue_of("ar", "djangojs").get(key).string
    assert said == [
        form.replace("%(count)s", f"\u2068{count}\u2069")
        for form, count in zip(forms, [0, 1, 2, 103, 24, 100], strict=True)
    ]


def test_the_sources_run_and_are_translated_as_they_are_written(site_folder, new_page, visit):
    with Server(site_folder, PYRAMID_DEBUG="on") as own:
        player = visit(own)
        game = player.practice()
        page = become(new_page(own.url, locale="es"), player)
        page.goto(f"/games/{game.id}")
        expect(stock(page)).to_be_visible()
        page.keyboard.press("u")
        expect(page.locator("#notice")).to_have_text(
            said_in("es", "There is no move to take back.")
        )
        assert "export" not in page.request.get(script_url(page)).text()
        assert page.request.get("/service-worker.js").status == 404
