import pytest
from playwright.sync_api import expect

from tests.support.browser import button, expect_score, play, stock
from tests.support.decks import winning_line

BLOCK_STORAGE = """if (self !== top) {
    const refuse = { get() { throw new DOMException("blocked", "SecurityError"); } };
    for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
        Object.defineProperty(self, name, refuse);
    }
    Object.defineProperty(document, "cookie", { ...refuse, set: refuse.get });
}"""


@pytest.mark.parametrize("blocks_websockets", [False, True])
def test_the_snippet_plays_on_another_site_with_no_cookies_or_storage(
    server, new_page, host_page, relay, blocks_websockets
):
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


def test_a_bad_option_is_explained_in_the_frame_and_its_links_work(server, page, host_page):
    page.goto(host_page(f'<iframe src="{server.url}/embed?rules=poker" height="600"></iframe>'))
    frame = page.frame_locator("iframe")
    expect(frame.get_by_role("main")).to_contain_text("classic, relaxed")
    assert page.context.cookies() == []
    with page.expect_popup() as opened:
        frame.get_by_role("link", name="Start screen").click()
    expect(opened.value.get_by_role("heading", name="Practice")).to_be_visible()
    frame.get_by_role("link", name="Play Classic").click()
    expect(stock(frame)).to_have_attribute("data-stock", "24")


def test_after_a_click_on_a_card_space_draws_and_never_scrolls_the_host(server, page, host_page):
    frame = f'<iframe src="{server.url}/embed" width="800" height="500"></iframe>'
    page.goto(host_page(f'{frame}<p style="height: 300vh">'))
    table = page.frame_locator("iframe")
    table.locator(".playable").first.click()
    for _ in range(3):
        page.keyboard.down("Space")
    page.keyboard.up("Space")
    expect(stock(table)).to_have_attribute("data-stock", "23")
    table.get_by_role("link", name="Start screen").press("Space")
    expect(stock(table)).to_have_attribute("data-stock", "22")
    assert page.evaluate("scrollY") == 0


def test_an_open_stock_game_kept_before_it_had_levels_goes_on(page):
    page.goto("/embed?rules=open-stock")
    page.locator("[data-stock]").click()
    expect(page.locator("[data-stock]")).to_have_attribute("data-stock", "23")
    page.goto("/rules")
    page.evaluate("""() => {
        const key = "pyramid-kept:embed:open-stock:";
        localStorage.setItem(key + "winnable", localStorage.getItem(key + "easy"));
        localStorage.removeItem(key + "easy");
    }""")
    page.goto("/embed?rules=open-stock")
    expect(page.locator("[data-stock]")).to_have_attribute("data-stock", "23")


def test_a_wins_styles_that_come_late_put_no_sunrise_over_the_next_deal(server, page):
    held = []
    page.route("**/css/result.css", lambda route: held.append(route))
    with page.expect_response("**/api/embed/games") as dealt:
        page.goto("/embed")
    play(page, winning_line(server.deck_of(dealt.value.json()["id"])))
    button(page.get_by_role("dialog"), "New deal").click()
    expect_score(page, 0)
    for route in held:
        route.continue_()
    has_come = "() => [...document.styleSheets].some(({ href }) => href.endsWith('result.css'))"
    page.wait_for_function(has_come)
    page.wait_for_load_state("networkidle")
    expect(page.locator("#sunrise")).to_be_hidden()
    expect(stock(page)).to_be_visible()
