"""Copy and Share where the browser offers them."""

from playwright.sync_api import expect

from tests.support.browser import PHONE, button

# Like WebKit's, this share sheet opens only during a click. `answer` is what it ends with.
SHARE_SHEET = """navigator.share = async ({ text }) => {
    if (event?.type !== "click") throw new DOMException("", "NotAllowedError");
    self.shared = text;
    if (self.answer) throw new DOMException("", self.answer);
}"""


def test_the_first_share_starts_within_the_click_and_only_a_failure_shows_the_text(new_page):
    page = new_page(viewport=PHONE, has_touch=True, is_mobile=True)
    page.add_init_script(SHARE_SHEET)
    page.goto("/")
    button(page, "Create a race").tap()
    with page.expect_response("**/share.js"):
        button(page, "Send the link").tap()
    text = f"Race me at Pyramid Solitaire: {page.url}"
    assert page.evaluate("self.shared") == text
    for answer in ("AbortError", "NotAllowedError"):
        page.evaluate("answer => { self.answer = answer }", answer)
        button(page, "Send the link").tap()
    expect(page.get_by_label("Text to copy")).to_have_value(text)
