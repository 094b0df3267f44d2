"""One scripted player in Chromium, on loopback and with 300 ms added to each round trip.

python -m benchmarks.fair_time
"""

import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.figures import report
from games.play.credit import credit_by
from tests.support import browser as pages
from tests.support.decks import winning_line
from tests.support.processes import eventually
from tests.support.relay import Relay
from tests.support.server import Server
from tests.support.visitor import Visitor

ROUNDS = 3
# In the page, so that two can race at once without sharing a driver.
PLAY = """async ([moves, thinkingMs]) => {
    const until = async (selector) => {
        while (!document.querySelector(selector)) await new Promise((go) => setTimeout(go, 4));
        return document.querySelector(selector);
    };
    await until("#table:not([hidden]) [data-card]");
    for (const [targets, turned] of moves) {
        await new Promise((go) => setTimeout(go, thinkingMs));
        for (const target of targets) (await until(target)).click();
        if (turned) await until(turned);
    }
}"""
THINKING_MS = 150


def start_playing(page: Page, deck: tuple[str, ...]) -> None:
    steps = list(pages.steps_of(deck, winning_line(deck)))
    page.evaluate(f"(given) => void ({PLAY})(given)", [steps, THINKING_MS])


def figures(server: Server, game: str) -> tuple[float, float]:
    """The time that counts, and the credit."""
    query = "SELECT time_ms, log, version FROM games_result WHERE game_id = ?"
    ((time_ms, log, version),) = eventually(lambda: server.query(query, game), 120)
    return time_ms / 1000, credit_by(log, version) / 1000


def daily(server: Server, both: list[Page]) -> list[str]:
    games = []
    for page in both:
        page.goto("/", wait_until="networkidle")
        with page.expect_navigation(wait_until="commit"):
            pages.button(page, "Play").click()
        games.append(page.url.rsplit("/", 1)[1])
        start_playing(page, server.deck_of(games[-1]))
        figures(server, games[-1])
    return games


def race(server: Server, both: list[Page]) -> list[str]:
    racers = [Visitor(server, "Racer") for _ in both]
    code = racers[0].post("/api/races")["code"]
    games = [racer.post(f"/api/races/{code}/join")["game"] for racer in racers]
    for page, racer in zip(both, racers, strict=True):
        pages.become(page, racer).goto(f"/race/{code}")
        start_playing(page, server.race_deck(code))
    for racer in racers:
        racer.post(f"/api/races/{code}/ready")
    return games


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "site")) as server,
        Relay(server, delay=0.15) as relay,
        sync_playwright() as playwright,
    ):
        server.wait_until_idle()
        browser = pages.launch_chromium(playwright)
        for contest in (race, daily) * ROUNDS:
            both = [
                browser.new_page(base_url=each.url, reduced_motion="reduce")
                for each in (server, relay)
            ]
            (near, _), (far, credit) = (figures(server, game) for game in contest(server, both))
            report(
                f"{contest.__name__}, first visit",
                f"{near:.1f} s and {far:.1f} s: {far - near:+.2f} s, with {credit:.1f} s credited",
            )
            for page in both:
                page.close()


if __name__ == "__main__":
    main()
