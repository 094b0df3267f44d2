"""Matches and classrooms, as their players and their projector see them."""

import re

from playwright.sync_api import expect

from tests.support.browser import (
    PHONE,
    SIDEWAYS,
    SMALLEST,
    become,
    button,
    card,
    give_up,
    play,
    stock,
)
from tests.support.decks import winning_line
from tests.support.processes import eventually
from tests.support.racing import play_race

SCROLLS_SIDEWAYS = "(element) => element.scrollWidth > element.clientWidth"


def dealt(server, page, number):
    """The line that wins that round, once the page has its cards."""
    expect(page.locator("#table h1")).to_have_text(f"Round {number}")
    deck = server.race_deck(page.url[-6:])
    expect(card(page, deck[27])).to_be_visible()
    return winning_line(deck)


def table_of(page):
    return page.locator("#match tbody tr")


def test_three_browsers_play_three_rounds_with_a_latecomer_and_a_reload(server, new_page, visit):
    amira, kofi, noor = (visit(server, name) for name in ("Amira", "Kofi", None))
    noor.post("/api/games")
    host, guest = become(new_page(), amira), become(new_page(viewport=PHONE), kofi)
    late = become(new_page(viewport=PHONE), noor)
    host.goto("/")
    button(host, "Create a race").click()
    host.get_by_label("Rounds").select_option("3")
    link = host.get_by_label("Invitation link").input_value()
    guest.goto(link)
    expect(guest.locator("#terms")).to_contain_text("3 rounds")
    button(guest, "Join the race").click()
    for page in (guest, host):
        button(page, "I'm ready").click()
    expect(guest.locator("#countdown")).to_contain_text("Round 1 of 3")

    play(guest, dealt(server, guest, 1))
    expect(host.locator("#notice")).to_contain_text("One racer has cleared")
    button(guest, "Keep going!").click()
    expect(host.locator("#markers li", has_text="Kofi")).to_contain_text("Keep going!")
    button(guest, "Watch").click()
    expect(guest.locator("#standings li")).to_have_text([re.compile("Amira")])
    late.goto(link)
    late.get_by_label("Race as").fill("Noor")
    for name in ("Join the next round", "Give up my seat", "Join the next round"):
        button(late, name).click()
    expect(late.locator("#subline")).to_contain_text("You have a seat in the next round.")
    give_up(host)
    expect(host.locator("#headline")).to_be_focused()
    button(host, "Hold the next round").click()
    expect(guest.locator("#headline")).to_have_text("You win round 1!")
    expect(late.locator("#break")).to_have_text("The host is holding the next round.")
    expect(table_of(late).locator(".sum b")).to_have_text(["2", "1"])
    expect(host.locator("#subline")).to_have_text(
        "You came 2nd of 2 in this round. 1 more racer joins the next round."
    )
    for viewport in (SMALLEST, SIDEWAYS, PHONE):
        guest.set_viewport_size(viewport)
        expect(table_of(guest).first).to_be_in_viewport(ratio=0.9)
    guest.evaluate("window.isSamePage = true")
    button(host, "Start the next round").click()

    line = dealt(server, late, 2)
    play(late, line[:6])
    late.goto(link)
    expect(stock(late)).to_be_visible()
    play(late, line[6:])
    expect(card(guest, server.race_deck(late.url[-6:])[27])).to_be_visible()
    assert guest.evaluate("window.isSamePage")
    assert int(guest.locator("#best").text_content()) > 500
    play_race(kofi, late.url[-6:], moves=30)
    give_up(host)
    expect(guest.locator("#break")).to_contain_text("Next round in")

    dealt(server, host, 3)
    play_race(kofi, host.url[-6:])
    play_race(noor, host.url[-6:])
    give_up(host)
    expect(guest.locator("#headline")).to_have_text("You win the match!")
    expect(late.locator("#subline")).to_have_text("You came 2nd of 3.")
    steps = (r"1st\s*Kofi.*7 points", r"2nd\s*Noor.*5 points", r"3rd\s*Amira.*3 points")
    expect(host.locator("#podium li")).to_have_text(list(map(re.compile, steps)))
    host.get_by_role("link", name="Report").click()
    expect(host.locator("tr", has_text="Noor")).to_contain_text("Did not race")
    host.set_viewport_size(SMALLEST)
    guest.set_viewport_size(SMALLEST)
    for page in (host, guest):
        assert not page.locator(".scrolls").evaluate(SCROLLS_SIDEWAYS)
    eventually(lambda: kofi.get("/api/me/races")["races"][0]["over"])
    guest.goto("/me/races")
    expect(guest.locator(".people li")).to_have_text([re.compile(r"Match.*#1 of 3", re.DOTALL)])


def test_a_class_sees_its_leaders_and_each_pupil_their_own_progress(server, new_page, visit):
    teacher, slowest = visit(server, "Teacher"), visit(server, "Chosen Name")
    projector, pupil = become(new_page(), teacher), become(new_page(viewport=PHONE), slowest)
    code = teacher.post("/api/races")["code"]
    path = f"/api/races/{code}"
    projector.goto(f"/race/{code}")
    projector.get_by_label("Classroom").first.click()
    expect(projector.locator("#lobby-status")).to_contain_text("You are hosting")
    pupil.goto(f"/race/{code}")
    expect(pupil.get_by_label("Your name")).to_be_hidden()
    button(pupil, "Join the race").click()
    expect(projector.locator("#lobby-status")).to_have_text("1 racer has joined.")
    expect(pupil.locator("#alias")).to_have_text(slowest.get(path)["alias"])
    expect(button(pupil, "I'm ready")).to_be_hidden()
    others = [visit(server) for _ in range(7)]
    for each in others:
        each.post(f"{path}/join")

    button(projector, f"Rename {slowest.get(path)['alias']}").click()
    for typed, seen_in, text in (("\u200b", projector, "invisible"), ("Sam T", pupil, "Sam T")):
        projector.get_by_label("Name in this classroom").fill(typed)
        button(projector, "Save").click()
        expect(seen_in.get_by_text(text).first).to_be_visible()
    projector.get_by_label("Lock the room").click()
    expect(projector.get_by_label("Lock the room")).to_be_checked()
    assert visit(server).refusal(f"{path}/join") == "forbidden"
    button(projector, "Start now").click()
    expect(projector.locator("#subline")).to_contain_text("The leaders will show here")

    for each, moves in zip(others, (None, None, 50, 45, 40, 35, 30), strict=True):
        play_race(each, code, moves)
    expect(projector.locator("#clears")).to_have_text("Cleared: 2 of 8")
    expect(projector.locator("#standings li")).to_have_count(5)
    expect(pupil.locator("#own-place")).to_have_text("0 of 28 cards")
    expect(pupil.locator("#markers li")).to_have_count(6)
    assert "#" not in pupil.locator("#markers").aria_snapshot()
    give_up(pupil)
    expect(pupil.locator("#subline")).to_have_text("You removed 0 of the 28 cards.")
    expect(pupil.locator("#standings .own .rank")).to_have_text("You")
    expect(pupil.locator("#react")).to_be_hidden()
    expect(projector.locator("#podium li")).to_have_count(3)
    assert "Sam T" not in projector.locator("#main").inner_text()
    assert not re.search("[678]th|Chosen Name|#", pupil.locator("#main").inner_text())
    eventually(lambda: slowest.get("/api/me/races")["races"])
    pupil.goto("/me/races")
    expect(pupil.locator(".people li b")).to_have_text("0 cards")


def test_a_teachers_phone_keeps_the_code_in_view_as_the_class_joins(server, new_page, visit):
    teacher = visit(server)
    code = teacher.post("/api/races")["code"]
    teacher.post(f"/api/races/{code}/configure", classroom=True)
    for _ in range(12):
        visit(server).post(f"/api/races/{code}/join")
    page = become(new_page(viewport=PHONE), teacher)
    page.goto(f"/race/{code}")
    expect(page.locator("#entrants li")).to_have_count(12)
    for needed in (page.locator(".invitation .code"), button(page, "Start now")):
        expect(needed).to_be_in_viewport(ratio=1)


def test_a_small_class_is_shown_no_last_place_in_its_match_table(server, new_page, visit):
    teacher, *pupils = (visit(server) for _ in range(4))
    code = teacher.post("/api/races")["code"]
    path = f"/api/races/{code}"
    teacher.post(f"{path}/configure", classroom=True, rounds=3)
    for each in pupils:
        each.post(f"{path}/join")
    teacher.post(f"{path}/start")
    teacher.post(f"{path}/hold")
    for each, moves in zip(pupils, (None, 40, 0), strict=True):
        play_race(each, code, moves)
    projector, last = become(new_page(), teacher), become(new_page(viewport=PHONE), pupils[2])
    for page in (projector, last):
        page.goto(f"/race/{code}")
    expect(table_of(projector).locator(".rank")).to_have_text(["1", "2"])
    expect(table_of(last).locator(".rank")).to_have_text(["1", "2", ""])
    expect(table_of(last).locator(".sum b")).to_have_text(["3", "2", "0 cards"])
    expect(projector.locator("#match .round:visible")).to_have_count(0)
    projector.get_by_text("Manage the racers").click()
    expect(projector.locator("#entrants li")).to_have_count(3)
    button(projector, "End the match").click()
    button(projector.get_by_role("dialog"), "End the match").click()
    expect(button(last, "Rematch")).to_be_visible()
    expect(last.locator("#subline")).to_contain_text("You removed 0 cards in all.")
    projector.get_by_role("link", name="Report").click()
    button(projector.get_by_role("dialog"), "Open the report").click()
    expect(projector.locator(".report tbody tr")).to_have_count(3)
