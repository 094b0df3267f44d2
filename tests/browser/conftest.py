import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import sync_playwright

from tests.support.browser import DESKTOP, launch_chromium
from tests.support.relay import Relay


# Not for the session: Playwright keeps an event loop running, which async tests cannot share.
@pytest.fixture(scope="package")
def chromium():
    with sync_playwright() as playwright:
        flags = (
            "--test-third-party-cookie-phaseout",
            "--host-resolver-rules=MAP plain.test 127.0.0.1",
        )
        yield launch_chromium(playwright, *flags)


@pytest.fixture
def new_page(chromium, server):
    """Each page is another person. A script error or a breach of the CSP fails the test."""
    contexts, faults = [], []

    def open_page(url=None, **options):
        options = {"base_url": url or server.url, "viewport": DESKTOP} | options
        options.setdefault("reduced_motion", "reduce")  # Animating without a GPU is slow.
        options.setdefault("service_workers", "block")  # Or each would fetch the whole site.
        contexts.append(chromium.new_context(**options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def relay(server):
    with Relay(server) as relay:
        yield relay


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
