"""Redraws the pictures that come from the product itself: its deck, its icon, its link
preview and the screenshots in the docs.

Run it as `python -m scripts.draw_images` after a change of look.
"""

import tempfile
from pathlib import Path

from playwright.sync_api import Browser, Page, expect, sync_playwright

from scripts.artwork.deck import draw_deck
from tests.support import browser as pages
from tests.support.decks import hinted_line, trap, winning_line
from tests.support.processes import ROOT
from tests.support.server import Server
from tests.support.visitor import Visitor

STATIC = ROOT / "frontend/static/img"
DOCS = ROOT / "docs/images"


def new_page(browser: Browser, server: Server, width: int, height: int, theme: str) -> Page:
    context = browser.new_context(
        base_url=server.url,
        viewport={"width": width, "height": height},
        color_scheme="dark" if theme == "dark" else "light",
        reduced_motion="reduce",
    )
    page = context.new_page()
    pages.skip_prompts(page)
    page.goto("/")  # As a player would, which also brings the fonts.
    return page


def draw_icon(page: Page) -> None:
    svg = (STATIC / "icon.svg").read_text()
    page.goto("about:blank")
    page.set_content(f'<body style="margin:0;background:#2b2470;line-height:0">{svg}')
    page.screenshot(path=STATIC / "icon-512.png")


def draw_table(page: Page, path: Path) -> None:
    pages.open_deck(page, trap())
    line = winning_line(trap())
    pair = next(index for index, move in enumerate(line) if index > 8 and "+" in move)
    pages.play(page, line[:pair])
    pages.card(page, line[pair][:2]).click()
    page.wait_for_load_state("networkidle")
    page.screenshot(path=path)


def draw_review(page: Page, server: Server) -> None:
    with Visitor(server, "Noor").practice(trap()) as game:
        game.play([*hinted_line(trap()), "finish"])
    page.goto(f"/games/{game.id}/review")
    expect(page.get_by_text("Show the winning line")).to_be_visible()
    page.screenshot(path=DOCS / "review.png")


def draw_race(page: Page, server: Server) -> None:
    page.goto("/")
    page.get_by_text("Create a race").click()
    ready = page.get_by_text("I'm ready")
    expect(ready).to_be_visible()
    path = f"/api/races/{page.url[-6:]}"
    rivals = [Visitor(server, name) for name in ("Amira", "Kofi")]
    games = [rival.open_game(rival.post(f"{path}/join")["game"]) for rival in rivals]
    for rival in rivals:
        rival.post(f"{path}/ready")
    ready.click()
    line = winning_line(server.race_deck(page.url[-6:]))
    for game, moves in zip(games, (34, 8), strict=True):
        game.until(lambda state: state["status"] == "playing")
        game.play(line[:moves])
    pages.play(page, line[:16])
    expect(page.locator("#own-place")).to_contain_text("2nd")
    page.wait_for_load_state("networkidle")
    page.screenshot(path=DOCS / "race.png")
    for game, moves in zip(games, (34, 8), strict=True):
        game.play(line[moves:] if moves > 16 else ["finish"])
    pages.play(page, line[16:])
    expect(page.get_by_text("You came")).to_be_visible()
    page.screenshot(path=DOCS / "podium.png")


def draw_home(page: Page, server: Server) -> None:
    for name in ("Noor", "Mateo", "Yuki"):
        Visitor(server, name).win_daily()
    page.goto("/", wait_until="networkidle")
    page.screenshot(path=DOCS / "home.png")


def main() -> None:
    DOCS.mkdir(parents=True, exist_ok=True)
    (STATIC / "deck.svg").write_text(draw_deck(), encoding="utf-8")
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "site")) as server,
        sync_playwright() as playwright,
    ):
        browser = pages.launch_chromium(playwright)
        draw_icon(new_page(browser, server, 512, 512, "light"))
        draw_table(new_page(browser, server, 1200, 630, "light"), STATIC / "preview.png")
        draw_table(new_page(browser, server, 1200, 680, "light"), DOCS / "table.png")
        draw_review(new_page(browser, server, 1000, 640, "dark"), server)
        draw_race(new_page(browser, server, 390, 700, "light"), server)
        draw_home(new_page(browser, server, 390, 700, "light"), server)


if __name__ == "__main__":
    main()
