import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.support.browser import button, expect_score, play, stock
from tests.support.decks import winning_line
from tests.support.relay import Relay

BLOCK_STORAGE = """if (self !== top) {
    const refuse = { get() { throw new DOMException("blocked", "SecurityError"); } };
    for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
        Object.defineProperty(self, name, refuse);
    }
    Object.defineProperty(document, "cookie", { ...refuse, set: refuse.get });
}"""


@pytest.fixture
def host_page(tmp_path):
    """Puts markup on another site, and gives its address."""
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()

        def publish(markup):
            (tmp_path / "index.html").write_text(markup)
            return f"http://localhost:{site.server_port}/"

        yield publish
        site.shutdown()


@pytest.mark.parametrize("blocks_websockets", [False, True])
def test_the_snippet_plays_on_another_site_with_no_cookies_or_storage(
    server, new_page, host_page, blocks_websockets
):
    with Relay(server) as relay:
        relay.blocks_websockets = blocks_websockets
        snippet_page, page = new_page(relay.url), new_page()
        snippet_page.goto("/embedding")
        page.add_init_script(BLOCK_STORAGE)
        with page.expect_response("**/api/embed/games") as dealt:
            page.goto(host_page(snippet_page.get_by_label("The snippet").input_value()))
        table = page.frame_locator("iframe")
        play(table, winning_line(server.deck_of(dealt.value.json()["id"])))
        expect(table.get_by_role("dialog")).to_contain_text("Clear bonus")
        button(table.get_by_role("dialog"), "New deal").click()
        expect_score(table, 0)
        stock(table).click()
        page.keyboard.press("m")
        page.keyboard.press("d")
        expect(stock(table)).to_have_attribute("data-stock", "22")
        assert page.context.cookies() == []


def test_no_other_page_shows_in_a_frame(server, new_page, host_page):
    page = new_page().context.new_page()
    page.goto(host_page(f'<iframe src="{server.url}/rules"></iframe>'))
    assert page.frames[1].url.startswith("chrome-error:")
