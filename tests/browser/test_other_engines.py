"""A short run in Firefox and in WebKit. It is one test, because a browser is slow to start."""

import pytest
from selenium.webdriver import Keys

from tests.support.decks import EASY, EASY_LINE, game_of, winning_line
from tests.support.engines import firefox, webkit
from tests.support.processes import eventually


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_a_win_a_copied_link_a_race_and_the_embed(engine, server, visit, host_page, tmp_path):
    with engine(tmp_path) as window:
        win_a_game(window, server)
        code = copy_an_invitation(window, server)
        win_the_race(window, server, code, visit(server, "Noor"))
        frame = f'<iframe src="{server.url}/embed" width="800" height="500"></iframe>'
        play_in_the_embed(window, host_page(f'{frame}<p style="height: 300vh">'))


def win_a_game(window, server):
    window.goto(f"{server.url}/deck")
    window.evaluate(f"document.querySelector('textarea').value = '{' '.join(EASY)}'")
    window.click("main button")
    # The faces are drawn by reference into another file, which each engine follows in its own way.
    drawn = "[...document.querySelectorAll('.face use')].filter((use) => use.getBBox().width > 99)"
    eventually(lambda: window.evaluate(f"{drawn}.length") == 28)
    window.play(EASY_LINE)
    window.expect_text("#result .total", "815")
    assert not window.find(".outdated").is_displayed()


def copy_an_invitation(window, server):
    window.goto(server.url)
    window.click("form[action$='/race'][method=post] button")
    link = window.find("[data-copy]").get_attribute("data-copy")
    window.click("[data-copy]")
    # The button says "Copied" only briefly. A dialog would mean that copying had failed.
    assert window.find("[data-copy][aria-live], dialog[open]").tag_name == "button"
    window.click("#join-name")
    window.press(Keys.CONTROL, "a")
    window.press(Keys.CONTROL, "v")
    eventually(lambda: window.find("#join-name").get_property("value") == link)
    window.evaluate("document.getElementById('join-form').reset()")
    return link[-6:]


def win_the_race(window, server, code, rival):
    race = f"/api/races/{code}"
    rival_game = rival.post(f"{race}/join")["game"]
    rival.post(f"{race}/ready")
    window.click("#ready")
    # WebKit's driver leaves text that can be cut short out of an element's `text`.
    eventually(lambda: "Noor" in window.find("#markers").get_property("textContent"))
    window.find("#countdown[hidden]")
    deck = server.race_deck(code)
    line = winning_line(deck)
    openings = (line[:length] for length in range(len(line)))
    window.play(next(moves for moves in openings if game_of(deck, moves=moves).score))
    window.find("[data-score]:not([data-score='0'])")
    rival.post(f"/api/games/{rival_game}/moves", version=0, moves=["finish"])
    window.click(".controls [data-action=finish]")
    window.click("#confirm-yes")
    window.expect_text("#headline", "You win!")


def play_in_the_embed(window, url):
    window.goto(url)
    window.enter_frame(window.find("iframe"))
    window.click(".playable")
    window.enter_frame(None)
    # Marionette sends a key to the frame that it is in, so the focus is checked apart.
    eventually(lambda: window.evaluate("document.activeElement.tagName") == "IFRAME")
    window.enter_frame(window.find("iframe"))
    window.press(" ")
    window.find("[data-stock='23']")
    window.enter_frame(None)
    assert window.evaluate("scrollY") == 0
