"""How the table feels on a slow device: Chromium, with its CPU slowed four times.

python -m benchmarks.table
"""

import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, Locator, Page, sync_playwright

from benchmarks.figures import percentile, report
from tests.support import browser as pages
from tests.support.decks import trap, winning_line
from tests.support.server import Server

SLOWDOWN = 4
DEALS = 10
TOUCH_MS, BETWEEN_TAPS_MS = 70, 300
SCREENS = {
    "360x640, Large print": ({"width": 360, "height": 640}, 2),
    "390x844": (pages.PHONE, 2),
    "1366x650": (pages.DESKTOP, 1),
}
# The browser's own figure, from an event to the next picture on the screen. It is rounded to
# 8 ms, and not reported at all under 16.
LEAST_REPORTED_MS = 16
WATCH_TAPS = """(durationThreshold) => {
    self.taps = [];
    new PerformanceObserver((list) => {
        taps.push(...list.getEntries().map(({ name, duration }) => [name, duration]));
    }).observe({ type: "event", durationThreshold });
}"""
# Notes every frame and every animation, and asks the browser nothing until the deal is over.
WATCH_DEAL = """{
    const [frames, flights, animate] = [[], [], Element.prototype.animate];
    Element.prototype.animate = function (keyframes, timing) {
        const flight = animate.call(this, keyframes, timing);
        const span = () => [flight.startTime + timing.delay, timing.duration];
        flights.push(flight.finished.then(span));
        return flight;
    };
    self.dealt = new Promise((resolve) => {
        let isOver = false;
        const note = (at) => frames.push(at) && !isOver && requestAnimationFrame(note);
        requestAnimationFrame(note);
        addEventListener("load", async () => {
            const times = await Promise.all(flights);
            const first = Math.min(...times.map(([start]) => start));
            const last = Math.max(...times.map(([start, duration]) => start + duration));
            isOver = true;
            resolve(1000 * frames.filter((at) => first <= at && at < last).length / (last - first));
        });
    });
}"""
NOTHING_BUT_A_BUTTON = """<button style="width: 90px; height: 90px"
    onpointerup="this.textContent = Number(this.textContent) + 1"></button>"""


def slowed_page(browser: Browser, server: Server, screen: str) -> Page:
    viewport, scale = SCREENS[screen]
    context = browser.new_context(
        base_url=server.url, viewport=viewport, device_scale_factor=scale, has_touch=True
    )
    page = context.new_page()
    pages.open_deck(page, trap())
    context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    return page


def frames_a_second(page: Page) -> float:
    page.reload()
    return page.evaluate("dealt")


def taps_of_a_game(page: Page) -> list[Locator]:
    return [
        pages.stock(page) if name in ("draw", "recycle") else pages.card(page, name)
        for move in winning_line(trap())
        for name in move.split("+")
    ]


def tap_times(page: Page, targets: list[Locator]) -> dict[str, list[int]]:
    page.evaluate(WATCH_TAPS, LEAST_REPORTED_MS)
    screen = page.context.new_cdp_session(page)
    for target in targets:
        x, y = pages.centre(target)
        for kind, points, wait_ms in (
            ("touchStart", [{"x": x, "y": y}], TOUCH_MS),
            ("touchEnd", [], BETWEEN_TAPS_MS),
        ):
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            page.wait_for_timeout(wait_ms)
    reported, times = page.evaluate("taps"), {}
    for event, name in (("pointerdown", "touch"), ("pointerup", "lift")):
        slow = [duration for each, duration in reported if each == event]
        times[name] = slow + [LEAST_REPORTED_MS] * (len(targets) - len(slow))
    return times


def report_taps(name: str, times: dict[str, list[int]]) -> None:
    for moment, taps in times.items():
        figures = ", ".join(f"p{each} {percentile(taps, each)} ms" for each in (50, 90, 100))
        report(f"{name}: from the {moment}", f"{len(taps)} taps: {figures}")


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "site")) as server,
        sync_playwright() as playwright,
    ):
        server.wait_until_idle()
        browser = pages.launch_chromium(playwright)
        for screen in SCREENS:
            page = slowed_page(browser, server, screen)
            page.add_init_script(WATCH_DEAL)
            rates = [frames_a_second(page) for _ in range(DEALS)]
            dealing = f"median {statistics.median(rates):.0f}, least {min(rates):.0f}"
            report(f"{screen}: dealing", f"frames a second: {dealing}")
            report_taps(screen, tap_times(page, taps_of_a_game(page)))
            page.context.close()
        page = slowed_page(browser, server, "390x844")
        page.goto("about:blank")
        page.set_content(NOTHING_BUT_A_BUTTON)
        report_taps("A page of one button", tap_times(page, [page.locator("button")] * 40))


if __name__ == "__main__":
    main()
