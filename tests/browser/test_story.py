"""What people come for, from the start screen, against the real server."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    PHONE,
    button,
    card,
    centre,
    choose,
    control,
    expect_score,
    game_id,
    open_deck,
    play,
    stock,
)
from tests.support.decks import game_of, hinted_line, trap, winning_line
from tests.support.relay import Relay


def test_a_visitor_clears_the_daily_and_finds_their_row(each_server, new_page):
    page = new_page(each_server.url, reduced_motion="no-preference")
    onlooker = new_page(each_server.url)
    onlooker.goto("/leaderboard")
    expect(onlooker).to_have_url("/leaderboard?board=daily")  # Which means everyone, to anyone.
    page.goto("/")
    button(page, "Play").dblclick()
    deck = each_server.deck_of(game_id(page))
    line = winning_line(deck, fewest_passes=True)
    play(page, line[:9])
    expect(page.locator("[data-action=undo]").last).to_be_enabled()
    page.wait_for_load_state("networkidle")
    page.reload()
    play(page, line[9:])

    score = game_of(deck, moves=line).score
    result = page.get_by_role("dialog")
    for words in (
        "Pyramid cleared!",
        f"Best possible: {score}",
        "1-day streak",
        re.compile(r"Rank \d+ of \d+"),  # Other tests play this server's daily too.
        "New best!",
        "Gold medal",
    ):
        expect(result).to_contain_text(words)
    name = result.locator("bdi").inner_text()
    time = re.search(r"in (\d+:\d\d\.\d)", result.inner_text())[1]
    result.get_by_role("link", name="Leaderboard").click()
    row = re.compile(rf"{name}.*{score}\s*0\s*{time}", re.DOTALL)
    expect(page.locator("tr[aria-current]")).to_contain_text(row)
    expect(onlooker.locator("#board tbody")).to_contain_text(row)
    expect(
        onlooker.locator("tr", has_text=row).get_by_role("img", name="Gold medal")
    ).to_be_visible()
    page.goto("/daily")
    expect(page.get_by_role("link", name=re.compile(": cleared, Gold medal"))).to_have_count(1)


def test_three_browsers_race_with_a_reload_and_a_rematch(server, new_page):
    host, guest, late = new_page(), new_page(viewport=PHONE), new_page()
    host.goto("/")
    button(host, "Create a race").click()
    link = host.get_by_label("Invitation link").input_value()
    guest.goto(link)
    guest.get_by_label("Your name").fill("<b>Noor</b>")
    button(guest, "Join the race").click()
    late.goto(link)
    button(late, "Join the race").click()
    expect(host.locator("#entrants .connected")).to_have_count(3)
    for page in (guest, late, host):
        button(page, "I'm ready").click()
    expect(host.get_by_role("timer")).to_be_visible()
    expect(host.locator("[data-card]")).to_have_count(0)

    deck = server.race_deck(link[-6:])
    line = winning_line(deck)
    play(guest, line[:20])
    halfway = game_of(deck, moves=line[:20])
    left = halfway.position.pyramid.bit_count()
    rival = host.locator("#markers li", has_text="<b>Noor</b>")
    expect(rival).to_contain_text(f"1st, {left} cards left")
    track = host.locator("#markers").bounding_box()
    along = (centre(rival.locator(".emblem"))[0] - track["x"]) / track["width"]
    assert along == pytest.approx(1 - left / 28, abs=0.01)
    guest.goto("/")
    guest.get_by_text("Back to your race").click()
    guest.reload()
    play(guest, line[20:])
    expect(guest.get_by_role("heading", name="You win!")).to_be_visible()
    for page in (host, late):
        control(page, "Finish").click()
        button(page.get_by_role("dialog"), "Finish").click()
    expect(host.locator("#headline")).to_have_text("<b>Noor</b> wins")
    expect(host.locator("#headline bdi[translate=no]")).to_have_text("<b>Noor</b>")
    winner = host.locator("#podium li").first
    expect(host.locator("#subline")).to_contain_text("You came joint 2nd of 3.")
    expect(winner).to_contain_text(re.compile(r"1st.*<b>Noor</b>.*Cleared in", re.DOTALL))

    button(guest, "Rematch").click()
    for page in (host, late):
        button(page, "Join the rematch").click()
        expect(page.locator("#entrants li")).to_have_count(3)
    expect(late.locator("#entrants li", has_text="Noor")).to_contain_text("1 win")
    assert host.url == guest.url == late.url != link


def test_a_slow_link_and_a_wrong_clock_do_not_move_the_start(server, new_page, visit):
    host = visit(server)
    code = host.post("/api/races")["code"]
    with Relay(server, delay=0.15) as relay:
        page = new_page(relay.url)
        page.add_init_script("const now = Date.now; Date.now = () => now() + 300_000")
        page.goto(f"/race/{code}")
        button(page, "Join the race").click()
        button(page, "I'm ready").click()
        host.post(f"/api/races/{code}/ready")
        expect(page.get_by_role("timer")).to_have_text(re.compile("^[1-4]$"))
        expect(stock(page)).to_have_attribute("data-stock", "24")
        expect(page.locator("#time")).to_have_text(re.compile(r"^9:\d\d$"))


def test_a_hidden_clock_comes_back_for_a_races_last_minute(server, page, visit):
    choose(page, clock="off")
    host = visit(server)
    race = f"/api/races/{(code := host.post('/api/races')['code'])}"
    host.post(f"{race}/configure", minutes=2)
    page.goto(f"/race/{code}")
    button(page, "Join the race").click()
    button(page, "I'm ready").click()
    host.post(f"{race}/ready")
    expect(stock(page)).to_have_attribute("data-stock", "24")
    expect(page.locator("#time")).to_be_hidden()
    # The page follows the server's clock from its own, so each pong would undo a single jump.
    page.evaluate("""() => {
        const now = performance.now.bind(performance);
        let lead = 0;
        setInterval(() => { lead += 10_000; }, 100);
        performance.now = () => now() + lead;
    }""")
    expect(page.locator("#time")).to_be_visible()


def test_a_stuck_player_reviews_the_game_and_tries_again(page):
    open_deck(page, trap())
    play(page, hinted_line(trap()))
    button(page.get_by_role("region", name="Stuck"), "Review").click()
    button(page, "Finish and review").click()
    expect(page.locator("#caption")).to_contain_text("Unlucky")
    expect(page.locator("#verdict")).to_contain_text("could be won until here")
    assert page.locator(".marked").count() >= 1
    mistake = page.get_by_role("slider").input_value()
    button(page, "Previous move").click()
    expect(page.get_by_role("slider")).to_have_value(str(int(mistake) - 1))
    button(page, "Show the winning line").click()
    button(page, "Last move").click()
    expect(page.locator("#caption")).to_have_text("Cleared")
    button(page, "Try again from here").click()
    page.wait_for_url(re.compile(r"/games/\w+$"))
    expect_score(page, game_of(trap(), moves=hinted_line(trap())[: int(mistake)]).score)


def test_the_coach_answers_rewinds_and_points(page):
    open_deck(page, trap())
    play(page, hinted_line(trap()))
    control(page, "Coach").click()
    button(page, "Can I still win?").click()
    expect(page.locator("#coach-answer")).to_contain_text("No, not from here")
    button(page, "Go back to the last winnable position").click()
    expect(page.locator("#notice")).to_contain_text("It can be won from here")
    control(page, "Coach").click()
    button(page, "Show the next winning move").click()
    expect(page.locator(".marked").first).to_be_visible()


def test_a_friend_races_the_ghost_of_a_challenge(server, page, visit):
    sender = visit(server, "Amira")
    with sender.practice(trap()) as game:
        game.play([*hinted_line(trap()), "finish"])
    url = sender.post(f"/api/games/{game.id}/challenge")["url"]
    page.goto(url)
    button(page, "Race the ghost").click()
    expect(card(page, trap()[0])).to_be_visible()
    expect(page.locator("#markers")).to_contain_text("Ghost of Amira")
    play(page, winning_line(trap()))
    expect(page.get_by_role("heading", name="You win!")).to_be_visible()
