"""How the table feels on a slow device: Chromium, with its CPU slowed four times.

python -m benchmarks.table
"""

import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, Page, expect, sync_playwright

from tests.support import browser as pages
from tests.support.decks import trap, winning_line
from tests.support.server import Server

SLOWDOWN = 4
DEALS = 10
SECONDS_BETWEEN_TAPS = 0.3
SCREENS = {
    "360x640, Large print": ({"width": 360, "height": 640}, 2),
    "390x844": (pages.PHONE, 2),
    "1366x650": (pages.DESKTOP, 1),
}
# The browser's own figure, from the input to the next picture on the screen. It rounds to 8 ms,
# and reports nothing under 16.
WATCH_TAPS = """() => {
    self.taps = new Map();
    new PerformanceObserver((list) => {
        for (const { interactionId: id, duration } of list.getEntries())
            if (id) taps.set(id, Math.max(duration, taps.get(id) ?? 0));
    }).observe({ type: "event", durationThreshold: 16 });
}"""
# The time of each frame from the first of the deal to the last.
WATCH_DEAL = """self.dealt = new Promise((resolve) => {
    const frames = [];
    const note = (at) => {
        if (document.getAnimations().length) frames.push(at);
        else if (frames.length) return resolve(frames);
        requestAnimationFrame(note);
    };
    requestAnimationFrame(note);
})"""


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
    frames = page.evaluate("dealt")
    return 1000 * (len(frames) - 1) / (frames[-1] - frames[0])


def tap_times(page: Page) -> list[int]:
    """Through a whole game but for its last move, whose win is another matter."""
    page.evaluate(WATCH_TAPS)
    count = 0
    for move in winning_line(trap())[:-1]:
        is_draw = move in ("draw", "recycle")
        targets = [pages.stock(page)] if is_draw else [pages.card(page, c) for c in move.split("+")]
        for target in targets:
            expect(target).to_be_attached()
            page.touchscreen.tap(*pages.centre(target))
            page.wait_for_timeout(1000 * SECONDS_BETWEEN_TAPS)
            count += 1
    reported = page.evaluate("[...taps.values()]")
    return sorted(reported + [16] * (count - len(reported)))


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
            taps = tap_times(page)
            print(
                f"{screen}: dealing {statistics.median(rates):.0f} frames a second, "
                f"least {min(rates):.0f}; {len(taps)} taps, median {statistics.median(taps):.0f} ms, "
                f"p95 {taps[len(taps) * 95 // 100]} ms, worst {taps[-1]} ms"
            )
            page.context.close()


if __name__ == "__main__":
    main()
