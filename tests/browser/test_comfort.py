"""Pausing, the device's settings, and the prompts of a first game."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    button,
    card,
    control,
    expect_score,
    game_id,
    open_deck,
    open_game,
    play,
    stock,
)
from tests.support.decks import DEAD_END, EASY, EASY_LINE, drawn
from tests.support.processes import eventually

PAIR, DRAW, GOAL = "Tap two cards", "No pair?", "Free the shaded cards"
# One pair, and then nothing until the stock is turned.
ONE_PAIR = drawn(
    """
          Qc
         Qd Qh
       Qs Jc Jd
      Jh 8s 3c 3d
    3h 3s 4c 4d 4h
   4s 5c 5d 5h 2h 2s
 Ac Ad Ah As 2c 6d 7d
""",
    "9c 9d 9h",
)


def server_state(page, game):
    return page.request.get(f"/api/games/{game}").json()


def test_a_pause_hides_the_cards_and_stops_both_clocks_through_a_reload_and_a_second_tab(page):
    page.clock.install()
    game = open_deck(page, EASY)
    play(page, ["Ks"])
    other = page.context.new_page()
    other.goto(page.url)
    expect(stock(other)).to_be_visible()
    button(page, "Pause").click()
    for tab in (page, other):
        expect(tab.get_by_text("The clock is stopped.")).to_be_visible()
        expect(tab.locator("[data-card]").filter(visible=True)).to_have_count(0)
    stopped_at = server_state(page, game)["elapsed_ms"]
    page.reload()
    expect(button(page, "Resume")).to_be_visible()
    expect(card(page, "4d")).to_be_hidden()
    for key in "dhu":
        page.keyboard.press(key)
    expect(page.locator("#notice")).to_have_text("The game is paused.")
    page.clock.fast_forward("10:00")
    page.clock.run_for(300)
    expect(page.locator("#time")).to_have_text(f"0:{stopped_at // 1000:02}")
    answer = server_state(page, game)
    assert (answer["elapsed_ms"], answer["state"]["version"]) == (stopped_at, 2)

    page.keyboard.press("p")
    expect(card(other, "4d")).to_be_visible()
    expect(page.locator("#time")).to_have_text(re.compile(rf"0:(?!{stopped_at // 1000:02})"))
    control(page, "Undo").click()
    expect_score(page, 0)


def test_a_keyboard_player_comes_back_from_a_pause_to_the_same_card(page):
    open_deck(page, EASY)
    card(page, "9d").focus()
    page.keyboard.press("p")
    expect(button(page, "Resume")).to_be_focused()
    page.keyboard.press("Enter")
    expect(card(page, "9d")).to_be_focused()
    expect(page.locator("#narration")).to_contain_text("Resumed.")


def test_a_double_click_on_pause_or_resume_counts_once(page):
    game = open_deck(page, EASY)
    button(page, "Pause").dblclick()
    expect(page.get_by_text("The clock is stopped.")).to_be_visible()
    button(page, "Resume").dblclick()
    eventually(lambda: server_state(page, game)["state"]["version"] == 2)
    expect(page.locator("[aria-pressed=true]")).to_have_count(0)
    assert page.locator("#notice").inner_text() == ""
    expect(stock(page)).to_have_attribute("data-stock", "24")


def test_with_no_network_a_pause_does_not_claim_that_the_clock_has_stopped(new_page, relay):
    page = new_page(relay.url)
    open_deck(page, DEAD_END)
    card(page, "Kc").click()
    stuck = page.get_by_role("region", name="Stuck")
    expect(stuck).to_be_visible()
    relay.cut()
    button(page, "Pause").click()
    expect(page.locator("#pause-note")).to_have_text("The clock stops when the server answers.")
    expect(stuck).to_be_hidden()
    relay.is_cut = False
    expect(page.locator("#pause-note")).to_have_text("The clock is stopped.")
    button(page, "Resume").click()
    expect(stuck).to_be_visible()


def test_the_daily_has_no_pause(page):
    page.goto("/")
    button(page, "Play").click()
    expect(stock(page)).to_be_visible()
    expect(button(page, "Pause")).to_have_count(0)
    page.keyboard.press("p")
    expect(page.locator("#notice")).to_have_text("This game cannot be paused.")
    assert server_state(page, game_id(page))["state"]["version"] == 0


def test_each_setting_shows_at_once_and_the_server_sets_its_cookie(page):
    open_deck(page, EASY)
    looks = """() => [[".table", "backgroundImage"], ["[data-card='4d'] .face", "color"],
        [".stock .face", "backgroundImage"], ["#menu", "backgroundColor"], [".stock", "left"],
        ["#clock", "display"], ["#pairs", "display"],
    ].map(([selector, property]) => getComputedStyle(document.querySelector(selector))[property])"""
    before = page.evaluate(looks)
    control(page, "Menu").click()
    with page.expect_response("**/settings/table/baize") as answer:
        page.get_by_label("Baize").check()
    assert "table=baize" in answer.value.header_value("set-cookie")
    page.get_by_label("Lotus").check()
    for label, value in (("Suits", "four"), ("Theme", "dark"), ("On the left", "right")):
        page.get_by_label(label).select_option(value)
    for label in ("Clock", "Strip of pairs"):
        page.get_by_label(label).uncheck()
    after = page.evaluate(looks)
    assert not any(old == new for old, new in zip(before, after, strict=True))
    page.reload()
    expect(card(page, "4d")).to_be_visible()
    assert page.evaluate(looks) == after


def test_a_slow_answer_does_not_undo_a_later_choice(page):
    page.goto("/me")
    held = []
    page.route("**/settings/theme/dark", lambda route: held.append(route))
    page.get_by_label("Theme").select_option("dark")
    with page.expect_response("**/settings/theme/light"):
        page.get_by_label("Theme").select_option("light")
    with page.expect_response("**/settings/theme/light"):
        held[0].continue_()
    page.reload()
    expect(page.get_by_label("Theme")).to_have_value("light")


def test_a_first_game_has_three_prompts_which_never_return(page):
    open_deck(page, ONE_PAIR)
    prompt, marked = page.locator("#prompt"), page.locator(".marked")
    place = card(page, "Qc").bounding_box()
    expect(prompt).to_contain_text(PAIR)
    assert marked.evaluate_all("(all) => all.map((each) => each.dataset.card)") == ["6d", "7d"]
    play(page, ["6d+7d"])
    expect(prompt).to_contain_text(DRAW)
    expect(marked).to_have_attribute("data-stock", "24")
    control(page, "Undo").click()
    expect(prompt).to_contain_text(GOAL)
    play(page, ["6d+7d"])
    page.reload()
    expect(prompt).to_contain_text(DRAW)
    play(page, ["draw"])
    expect(prompt).to_be_empty()
    expect(marked).to_have_count(0)
    assert card(page, "Qc").bounding_box() == place
    open_deck(page, ONE_PAIR)
    expect(prompt).to_have_count(0)


def test_a_king_answers_the_first_prompt_too(page):
    open_deck(page, EASY)
    play(page, ["Ks"])
    expect(page.locator("#prompt")).to_contain_text(GOAL)


@pytest.mark.parametrize("rules", ["classic", "strict"])
def test_someone_who_has_played_is_not_prompted_on_a_new_device(server, page, visit, rules):
    veteran = visit(server)
    veteran.page(f"/games/{veteran.win_practice().id}/result")
    open_game(page, veteran, veteran.practice(EASY, rules).id)
    expect(page.locator("#prompt")).to_have_count(0)
    play(page, EASY_LINE[:2])
    assert "taught" not in [cookie["name"] for cookie in page.context.cookies()]
