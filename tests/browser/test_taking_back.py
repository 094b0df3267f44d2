"""What the daily's table says about taking moves back."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import button, control, open_game, play, stock
from tests.support.decks import game_of

COST = "On equal scores, fewer moves taken back ranks higher, and any rules out gold."


@pytest.fixture
def attempt(page, server, visit):
    amira = visit(server, "Amira")
    game = amira.daily()
    open_game(page, amira, game.id)
    return game


def test_the_cost_is_said_once_before_the_first_undo_and_the_count_is_kept(page, attempt):
    question, count = page.get_by_role("dialog"), page.locator("#taken-back")
    page.keyboard.press("u")
    expect(page.get_by_text("There is no move to take back.")).to_be_visible()
    play(page, ["draw"] * 6)
    page.keyboard.press("u")
    expect(question).to_contain_text(f"This takes back 1 move. {COST}")
    button(question, "Keep playing").click()
    expect(stock(page)).to_have_attribute("data-stock", "18")
    control(page, "Undo").click()
    expect(count).to_have_text("1")

    page.reload()
    control(page, "Undo").click()
    expect(count).to_have_text("2")
    control(page, "Restart").click()
    expect(question).to_contain_text("This takes back 4 moves.")
    expect(question).not_to_contain_text(COST)
    button(question, "Restart").click()
    expect(count).to_have_text("6")
    expect(stock(page)).to_have_attribute("data-stock", "24")


def test_a_stuck_player_is_told_that_the_streak_can_be_kept(page, server, attempt):
    deck = server.deck_of(attempt.id)
    # Two passes go by untouched, and the hints cannot clear a daily in one.
    moves = (["draw"] * 24 + ["recycle"]) * 2
    while (game := game_of(deck, moves=moves)).hint:
        moves.append(game.hint.text)
    assert attempt.play(moves)["status"] == "stuck"
    page.reload()
    expect(page.get_by_role("region", name="Stuck")).to_contain_text(
        "Undo to a clear, and it still counts for your streak."
    )


def test_restart_after_the_result_is_a_new_unranked_game(page, attempt):
    attempt.play(["draw", "finish"])
    page.reload()
    button(page.get_by_role("dialog"), "Close").click()
    control(page, "Restart").click()
    expect(page.locator("#table")).to_have_attribute("data-kind", "practice")
    assert attempt.id not in page.url
