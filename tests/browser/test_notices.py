"""What the table tells a player is true, and can be read."""

from itertools import combinations

from playwright.sync_api import expect

from tests.support.browser import button, card, control, open_game, play, stock
from tests.support.decks import DEAD_END, EASY, EASY_LINE, game_of, hinted_line, trap


def test_strict_says_why_a_cleared_pyramid_is_no_win(server, page, visit):
    player, why = visit(server), "To win Strict, the stock and the waste must go too."
    game = player.practice(EASY, "strict")
    game.play(EASY_LINE)
    open_game(page, player, game.id)
    expect(page.locator("#notice")).to_have_text(why)
    while game.state["status"] == "playing":
        game.play(["draw" if game.state["stock"] else game.state["hint"]])
    page.reload()
    expect(page.get_by_role("region", name="Stuck")).to_contain_text(why)


def test_the_41st_undo_in_thirteens_names_the_limit(server, page, visit):
    player = visit(server)
    game = player.practice(EASY, "thirteens")
    game.play(["draw"] * 24 + ["recycle"] + ["draw"] * 16 + ["undo"] * 40)
    open_game(page, player, game.id)
    control(page, "Undo").click()
    expect(page.locator("#notice")).to_have_text("Undo reaches back only 40 moves.")


def test_the_stuck_panel_and_finish_name_the_score_that_counts(server, page, visit):
    player, line = visit(server), hinted_line(trap())
    game, best = player.practice(trap()), game_of(trap(), moves=line).score
    game.play([*line, "restart"])
    while game.state["status"] == "playing":  # It removes a card only when it cannot turn one.
        can_turn = game.state["stock"] or game.state["passes_left"]
        game.play(
            [("draw" if game.state["stock"] else "recycle") if can_turn else game.state["hint"]]
        )
    assert game.state["score"] < game.state["best_score"] == best
    open_game(page, player, game.id)
    stuck, counts = page.get_by_role("region", name="Stuck"), f"Your best try counts: {best}."
    expect(stuck).to_contain_text(counts)
    button(stuck, "Review").click()
    expect(page.get_by_role("dialog")).to_contain_text(counts)
    button(page, "Keep playing").click()
    control(page, "Menu").click()
    button(page, "Finish this game").click()
    expect(page.get_by_role("dialog")).to_contain_text(counts)
    button(page, "Finish").click()
    expect(page.get_by_role("dialog")).to_contain_text(f"{best} points")


def test_a_hint_when_stuck_and_the_banner_overlap_nothing(server, new_page, visit, relay):
    player, page = visit(server), new_page(relay.url)
    game = player.practice(DEAD_END)
    game.play(["Kc"])
    open_game(page, player, game.id)
    relay.cut()
    expect(page.locator("#connection")).to_contain_text("Reconnecting")
    for width, height in ((740, 340), (568, 320), (320, 568)):
        page.set_viewport_size({"width": width, "height": height})
        notice, boxes = page.evaluate("""() => {
            document.querySelector("[data-action=hint]").click();
            const parts = document.querySelectorAll("#stuck, #notice, #connection, .controls");
            const boxes = [...parts].map((part) => part.getBoundingClientRect().toJSON());
            return [document.querySelector("#notice").textContent, boxes];
        }""")
        assert notice == "No move can help. Try Undo."
        for box in boxes:
            assert 0 <= box["left"] < box["right"] <= width
            assert 0 <= box["top"] < box["bottom"] <= height
        for one, other in combinations(boxes, 2):
            is_beside = one["right"] <= other["left"] or other["right"] <= one["left"]
            assert is_beside or one["bottom"] <= other["top"] or other["bottom"] <= one["top"]


def test_nothing_of_an_embedded_game_leaks_into_the_next(page):
    page.goto("/embed")
    name = page.locator(".playable:not([data-card^=K])").first.get_attribute("data-card")
    card(page, name).click()
    expect(page.locator("#pairs .lit")).to_have_count(1)
    control(page, "Restart").click()
    expect(card(page, name)).to_have_attribute("aria-pressed", "false")
    expect(page.locator("#pairs .lit")).to_have_count(0)

    held = []
    page.route("**/result", lambda route: held.append(route))
    play(page, ["draw"])
    control(page, "Menu").click()
    button(page, "Finish this game").click()
    with page.expect_request("**/result"):
        button(page, "Finish").click()
    expect(page.get_by_text("Your result is safe.")).to_be_visible()
    page.keyboard.press("Escape")
    control(page, "New deal").click()
    expect(stock(page)).to_have_attribute("data-stock", "24")
    held[0].continue_()
    expect(page.locator("#best")).to_have_text("0")
    expect(page.get_by_role("dialog")).to_have_count(0)
