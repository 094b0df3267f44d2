"""Copy and Share where the browser offers them."""

from playwright.sync_api import expect

from tests.support.browser import PHONE, become, button, open_game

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


def test_a_challenge_goes_to_the_share_sheet_or_else_offers_a_button_for_it(
    server, new_page, visit
):
    player, page = visit(server), new_page(viewport=PHONE, has_touch=True, is_mobile=True)
    game = player.practice()
    game.move("finish")
    page.add_init_script(SHARE_SHEET)
    open_game(page, player, game.id)
    button(page, "Challenge a friend").tap()
    button(page, "Share").tap()
    text = f"Can you beat my game? {page.get_by_label('Text to copy').input_value()}"
    assert page.evaluate("self.shared") == text
    page.keyboard.press("Escape")

    # Chromium's still opens a moment after the click.
    page.evaluate("() => { navigator.share = async ({ text }) => { self.sharedLate = text } }")
    button(page, "Challenge a friend").tap()
    assert page.wait_for_function("() => self.sharedLate").json_value() == text
    expect(page.get_by_label("Text to copy")).to_have_count(0)


def test_a_groups_maker_sends_its_invitation_to_the_share_sheet(server, new_page, visit):
    maker, page = visit(server), new_page(viewport=PHONE, has_touch=True, is_mobile=True)
    group = maker.make_group()
    page.add_init_script(SHARE_SHEET)
    become(page, maker)
    page.goto(f"/groups/{group}")
    button(page, "Send the link").tap()
    assert page.evaluate("self.shared") == page.get_by_label("Invitation link").input_value()
