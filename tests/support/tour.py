"""A walk through every screen, for checks that must hold on all of them."""

from playwright.sync_api import expect

from tests.support.browser import button, card, control, finish, open_deck, play, stock
from tests.support.decks import DEAD_END, EASY, EASY_LINE, hinted_line, trap, winning_line
from tests.support.losses import example
from tests.support.racing import play_race
from tests.support.stages import best_line


def tour(page, server, visit, inspect):
    def check(path=None):
        if path:
            page.goto(path)
        page.wait_for_load_state("load")
        inspect()

    def press(name, then):
        button(page, name).last.click()
        expect(page.get_by_text(then).last).to_be_visible()
        check()

    friend = visit(server, "Wolfeschlegelsteinhausen")
    challenge = friend.post(f"/api/games/{friend.win_practice().id}/challenge")["url"]
    day = friend.get("/api/leaderboard/daily")["day"]
    share = f"/daily/{day}?from={friend.win_daily().id}"
    check(share)
    check("/")
    page.get_by_text("Options:").click()
    check()
    press("Play", "1 of 3")
    expect(stock(page)).to_be_visible()
    press("Menu", "Rules and tips")
    page.keyboard.press("Escape")
    stock(page).click()
    press("Undo", "This takes back 1 move.")
    page.keyboard.press("Escape")
    press("Finish", "Keep playing")
    press("Finish", "Game finished")
    press("Challenge a friend", "Send this link")
    check(share)

    game = open_deck(page, trap())
    play(page, hinted_line(trap())[:30])
    press("Pause", "The clock is stopped.")
    button(page, "Resume").click()
    press("Coach", "Can I still win?")
    open_deck(page, EASY)
    play(page, EASY_LINE)
    page.get_by_text("The score in detail").click()
    check()
    open_deck(page, DEAD_END)
    card(page, "Kc").click()
    expect(page.get_by_role("region", name="Stuck")).to_be_visible()
    check()
    page.goto(f"/games/{game}")
    control(page, "Menu").click()
    press("Finish this game", "Keep playing")
    press("Finish", "Game finished")
    check(f"/games/{game}/review")
    press("Show the winning line", "Best: ")

    deal, moves = example("poor bet")
    page.goto(f"/games/{finish(page, deal.deck, moves)}/review")
    expect(page.locator("#method")).to_be_visible()
    check()

    check("/climb")
    press("Climb to stage 1", "Stock, next first")
    play(page, best_line(1))
    expect(page.get_by_text("Stage cleared!")).to_be_visible()
    check()

    page.goto("/groups")
    page.get_by_label("Group name").fill("Family")
    press("Make the group", "Replace the link")
    check(f"{page.url}?leave")
    paths = """/ /daily /daily/2026-01-05 /leaderboard /leaderboard?board=streaks /rules
        /me /me/devices /me/restore /me/delete /me/others
        /duel /leaderboard?board=rating /deck /groups /embed /embedding /race/BCDFGH /nowhere"""
    for path in (*paths.split(), challenge, friend.get(f"/api/games/{game}/link")["url"]):
        check(path)
    for name, then in (
        ("Move to another device", "It works once"),
        ("Leave this device", "Before you leave"),
    ):
        page.goto("/me/devices")
        press(name, then)

    page.goto("/")
    press("Create a race", "Race lobby")
    press("Steady", "Dune (computer)")
    press("I'm ready", "Get ready")
    expect(page.locator("[data-card]").first).to_be_visible()
    expect(page.get_by_role("timer")).to_be_hidden()
    check()
    press("Finish", "Keep playing")
    press("Finish", "You came")

    code = friend.post("/api/races")["code"]
    for _ in range(3):
        friend.post(f"/api/races/{code}/rival", pace="stroll")
    friend.post(f"/api/races/{code}/start")
    page.goto(f"/race/{code}")
    expect(page.get_by_text("The race is on")).to_be_visible()
    check()
    game = friend.open_game(friend.get(f"/api/races/{code}")["game"])
    game.play(winning_line(server.race_deck(code)))
    expect(page.locator("#podium")).to_contain_text("Wolfeschlegelsteinhausen")
    check()

    page.goto("/")
    press("Create a race", "Race lobby")
    path = f"/api/races/{page.url[-6:]}"
    page.get_by_label("Rounds").select_option("3")
    page.get_by_label("Classroom").first.click()
    expect(page.get_by_text("You are hosting")).to_be_visible()
    pupils = friend, visit(server), visit(server)
    for pupil in pupils:
        pupil.post(f"{path}/join")
    press("Start now", "The leaders will show")
    press("Hold the next round", "Stop holding")
    for pupil, moves in zip(pupils, (None, 20, 0), strict=True):
        play_race(pupil, path[-6:], moves)
    expect(page.get_by_text("The next round is waiting for you.")).to_be_visible()
    page.get_by_text("Manage the racers").click()
    check()
    check(f"/race/{path[-6:]}/report")
    check("/me/races")
