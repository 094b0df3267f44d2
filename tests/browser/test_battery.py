"""A page on which nothing happens gives the browser nothing to draw."""

from playwright.sync_api import expect

from tests.support.browser import become, give_up, stock

# Writing an attribute or a text counts even if it is the same, as the browser then draws again.
WATCH = """() => {
    window.written = [];
    const note = ({ target }) => written.push(target.id || target.parentNode.outerHTML);
    const options = { subtree: true, attributes: true, childList: true, characterData: true };
    window.observer?.disconnect();
    window.observer = new MutationObserver((records) => records.forEach(note));
    observer.observe(document.body, options);
}"""


def most_writes_in_a_second(page):
    """To any one element. Only the page's clock moves, so the server has nothing new to say."""
    page.evaluate(WATCH)
    page.clock.run_for(1000)
    written = page.evaluate("written")
    return max(map(written.count, written), default=0)


def test_a_race_page_is_redrawn_only_when_it_has_something_new_to_show(server, page, visit):
    host, guest = visit(server), visit(server)
    path = f"/api/races/{(code := host.post('/api/races')['code'])}"
    guest.post(f"{path}/join")
    guest.post(f"{path}/ready")
    page.clock.install()
    become(page, host).goto(f"/race/{code}")
    expect(page.locator("#lobby-status")).to_contain_text("1 of 2 ready")
    assert most_writes_in_a_second(page) < 10
    host.post(f"{path}/start")
    expect(stock(page)).to_be_visible()
    expect(page.locator("#countdown")).to_be_hidden()
    assert most_writes_in_a_second(page) < 10
    give_up(page)
    expect(page.locator("#headline")).to_be_focused()
    assert most_writes_in_a_second(page) < 10
