"""Every word that a player is shown goes through gettext, where `makemessages` can find it.

The catalogue here puts every key into Cyrillic letters, so a Latin word on a page has escaped.
"""

import re
import string

import pytest
from babel.messages.mofile import write_mo
from playwright.sync_api import expect

from tests.support.browser import card, play, stock
from tests.support.catalogues import DOMAINS, catalogue_of
from tests.support.decks import DEAD_END, EASY, hinted_line, trap
from tests.support.processes import ROOT
from tests.support.relay import Relay
from tests.support.server import UVICORN, Server
from tests.support.stages import best_line
from tests.support.tunnel import after_one_visit, dealt_deck, mend

CYRILLIC = {ord(letter): 0x430 + place % 26 for place, letter in enumerate(string.ascii_letters)}
NOT_WORDS = r"%\(\w+\)s|<[^>]+>"
SHOWN = """() => {
    const texts = [document.title];
    const prose = ":not(script, noscript, code, textarea, .code, .tag, .address)";
    for (const element of document.body.querySelectorAll(prose)) {
        const own = [...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE);
        texts.push(...own.map((node) => node.data), getComputedStyle(element, "::after").content);
        for (const name of ["aria-label", "aria-valuetext", "alt", "placeholder", "data-share"]) {
            texts.push(element.getAttribute(name));
        }
    }
    const previews = document.querySelectorAll("[property$=title], [name=description]");
    texts.push(...[...previews].map((meta) => meta.content));
    return texts.filter((text) => text && text !== "none").join("\\n");
}"""
# Links, codes, cards in notation and the names of formats.
ALLOWED = r"http\S+|\b[A-Z2-9]{3}-[A-Z2-9]{3}\b|\b([AK]c|CSV|JSON)\b"


def pseudo(key):
    parts = re.split(f"({NOT_WORDS})", key)
    return "".join(part if n % 2 else part.translate(CYRILLIC) for n, part in enumerate(parts))


@pytest.fixture(scope="module")
def foreign_server(tmp_path_factory, prepared):
    folder = tmp_path_factory.mktemp("words")
    prepared(folder / "site")
    messages = folder / "locale/ja/LC_MESSAGES"
    messages.mkdir(parents=True)
    for domain in DOMAINS:
        catalogue = catalogue_of("ja", domain)
        for message in filter(lambda each: each.id, catalogue):
            message.string = (
                (pseudo(message.id[1]),) if message.pluralizable else pseudo(message.id)
            )
        with (messages / f"{domain}.mo").open("wb") as file:
            write_mo(file, catalogue)
    variables = {"DJANGO_SETTINGS_MODULE": "tests.browser.pseudo_settings", "PYTHONPATH": ROOT}
    server = Server(folder / "site", command=UVICORN, PSEUDO_LOCALE=folder / "locale", **variables)
    with server:
        yield server


class Reader:
    """Finds things by their English words, and checks all that it passes."""

    def __init__(self, page):
        self.page = page

    def check(self, path=None):
        if path:
            self.page.goto(path)
        shown = re.sub(ALLOWED, "", self.page.evaluate(SHOWN))
        assert re.findall(r".*[A-Za-z]{2}.*", shown) == [], self.page.url

    def press(self, name, then):
        self.page.get_by_role("button", name=pseudo(name), exact=True).last.click()
        self.sees(then)

    def sees(self, words):
        expect(self.page.get_by_text(pseudo(words)).filter(visible=True).last).to_be_visible()
        self.check()

    def deal(self, deck):
        self.page.goto("/deck")
        self.page.locator("textarea").fill(" ".join(deck))
        self.press("Play this deck", "Score")


@pytest.fixture
def reader(foreign_server, new_page):
    return Reader(new_page(foreign_server.url))


def test_the_table_the_coach_and_the_review(reader):
    page = reader.page
    reader.deal(trap())
    card(page, trap()[0]).click(position={"x": 10, "y": 10})
    reader.sees("is covered by")
    reader.press("Pause", "The clock is stopped.")
    reader.press("Resume", "Score")
    page.keyboard.press("h")
    reader.check()
    play(page, hinted_line(trap()))
    reader.sees("Stuck:")
    reader.press("Coach", "Can I still win?")
    reader.press("Can I still win?", "No, not from here.")
    page.keyboard.press("Escape")
    reader.press("Review", "Keep playing")
    reader.press("Finish and review", "The game could be won until here.")
    reader.press("Show the winning line", "Best:")
    reader.press("Challenge a friend", "Send this link to a friend.")
    reader.check(page.locator("dialog textarea").input_value())
    reader.press("Race your own ghost", "Get ready")
    reader.deal(DEAD_END)
    reader.check("/")
    reader.check("/embed")
    stock(page).click()
    reader.check()


def test_the_climb(reader):
    reader.check("/climb")
    reader.page.locator("#stage-1").click()
    reader.sees("Stock, next first")
    play(reader.page, ["draw"])
    reader.press("Undo", "Taken back")
    play(reader.page, best_line(1))
    reader.sees("Stage cleared!")
    reader.check("/")


def test_the_daily_the_boards_and_the_other_pages(reader, foreign_server, visit):
    visit(foreign_server, "Иван").win_daily()
    reader.check("/me")
    reader.page.locator("#name").fill("Зоя")
    reader.press("Save", "Your name is saved.")
    reader.check("/daily")
    reader.press("Play", "Score")
    expect(stock(reader.page)).to_be_visible()
    reader.press("Finish", "Keep playing")
    reader.press("Finish", "Game finished")
    paths = """/ /daily /daily/2026-01-05 /rules /me /me/delete /me/others
        /embedding /race /race/BCDFGH
        /nowhere /daily/soon /leaderboard?page=9 /games/bcdfghjkmnpqrstv
        /leaderboard?day=2026-01-05"""
    boards = [
        f"/leaderboard?board={board}" for board in ("daily", "week", "month", "all", "streaks")
    ]
    for path in (*paths.split(), *boards):
        reader.check(path)
    for path, field, typed, name, then in (
        ("/groups", "[name=name]", "Семья", "Make the group", "Replace the link"),
        ("/me/restore", "[name=code]", "2", "Confirm", "with no vowels"),
        ("/me", "#name", "я" * 30, "Save", "A name can have at most"),
        (
            "/deck",
            "textarea",
            " ".join(EASY[1:]).replace("Ac", ""),
            "Play this deck",
            "are missing",
        ),
    ):
        reader.page.goto(path)
        reader.page.locator(field).fill(typed)
        reader.press(name, then)
    for name, then in (
        ("Move to another device", "It works once"),
        ("Leave this device", "Before you leave"),
    ):
        reader.check("/me/devices")
        reader.press(name, then)


def test_a_race(reader):
    reader.check("/")
    reader.press("Create a race", "Race lobby")
    reader.press("Steady", "Dune (computer)")
    reader.press("I'm ready", "Get ready")
    reader.sees("left")
    reader.press("Finish", "Keep playing")
    reader.press("Finish", "You came")
    reader.press("Rematch", "Race lobby")


def test_playing_offline(foreign_server, new_page):
    with Relay(foreign_server) as relay:
        reader = Reader(page := after_one_visit(new_page, relay))
        relay.cut()
        for path in ("/rules", "/daily", "/games/bcdfghjkmnpqrstv", "/offline/gone", "/"):
            page.goto(path)
            expect(page.locator("h1").first).to_be_visible()
            reader.check()
        reader.press("Deal", "Dealt offline.")
        stock(page).click()
        reader.check("/climb")
        page.locator("#stage-1").click()
        dealt_deck(page)
        play(page, best_line(1))
        reader.sees("Stage cleared!")
        reader.check("/climb")
        reader.check("/")
        mend(relay, page)
        reader.sees("are now saved.")
