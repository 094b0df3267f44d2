"""The Climb, from the start screen to a new card back."""

from playwright.sync_api import expect

from games.deals.climb import stage_numbered
from games.engine.pyramid import places_in
from tests.support.browser import (
    SMALLEST,
    button,
    card,
    control,
    game_id,
    open_game,
    play,
    stock,
)
from tests.support.stages import best_line, trap_of

ON_SCREEN = """(all) => all.every((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    return left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
})"""


def known(page, pile):
    return page.get_by_role("list", name=pile).get_by_role("listitem")


def test_a_newcomer_falls_for_the_trap_tries_again_and_climbs_on(new_page):
    page = new_page(viewport=SMALLEST, reduced_motion="no-preference")
    page.goto("/")
    page.get_by_role("link", name="The Climb: stage 1").click()
    button(page, "Climb to stage 1").click()
    start = stage_numbered(1).start
    expect(known(page, "Stock")).to_have_count(len(places_in(start.stock)))
    page.keyboard.press("h")
    expect(page.get_by_text("An endgame has no hints.")).to_be_visible()
    expect(page.locator(".marked")).to_have_count(0)
    expect(control(page, "Undo")).to_be_disabled()

    play(page, [trap_of(1)])
    expect(known(page, "Waste")).to_have_count(len(places_in(start.waste)) - 1)
    page.reload()
    control(page, "Undo").click()
    expect(page.locator("#taken-back")).to_have_text("1")
    first = game_id(page)
    control(page, "Restart").click()
    page.wait_for_url(lambda url: first not in url)
    expect(page.locator("#taken-back")).to_have_text("0")
    play(page, best_line(1))
    expect(page.get_by_role("img", name="3 stars")).to_be_visible()
    button(page, "Climb to stage 2").click()
    expect(page).to_have_title("Stage 2 · Pyramid Solitaire")
    control(page, "Stages").click()
    expect(button(page, "Stage 1 3 stars")).to_be_visible()


def test_the_largest_endgame_fits_a_phone_and_a_pause_hides_its_cards(new_page, server, visit):
    page, amira = new_page(viewport=SMALLEST), visit(server, "Amira")
    open_game(page, amira, amira.post("/api/climb/98")["id"])
    stage = stage_numbered(98)
    before = known(page, "Stock").all_text_contents()
    stock(page).click()
    expect(card(page, stage.deck[places_in(stage.start.stock)[0]])).to_be_visible()
    expect(known(page, "Stock")).to_have_text(before[1:])
    expect(known(page, "Waste").first).to_have_text(before[0])
    for size in (SMALLEST, {"width": 568, "height": 320}):
        page.set_viewport_size(size)
        shown = "[data-card], .known li, .controls button:not([hidden])"
        page.wait_for_function(f"() => ({ON_SCREEN})([...document.querySelectorAll('{shown}')])")
    button(page, "Pause").click()
    expect(page.locator(".known li")).to_have_count(0)


def test_a_back_is_locked_until_it_is_earned_and_then_on_the_table(page, server, visit):
    amira = visit(server, "Amira")
    for number in range(1, 5):
        amira.open_game(amira.post(f"/api/climb/{number}")["id"]).play(best_line(number))
    open_game(page, amira, amira.post("/api/climb/5")["id"])
    expect(page.locator("[name=back]")).to_have_count(4)
    play(page, best_line(5))
    page.get_by_role("link", name="New card back: Oasis").click()
    expect(page.get_by_label("Falcon")).to_be_disabled()
    page.get_by_label("Oasis").check()
    button(page, "Climb to stage 6").click()
    picture = stock(page).locator(".back").evaluate("(face) => getComputedStyle(face).background")
    assert "oasis.svg" in picture
    control(page, "Menu").click()
    expect(page.get_by_label("Oasis")).to_be_checked()
