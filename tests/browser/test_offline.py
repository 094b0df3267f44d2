"""Practice and the Climb with no network, and what becomes of them when it is back."""

import json
import re

import httpx
import pytest
from playwright.sync_api import expect

from frontend.assets import SOURCE
from games.deals.climb import stages
from games.engine.deals import Deal
from games.engine.rules import RULE_SETS
from games.solver.solve import solve
from tests.support.browser import (
    button,
    card,
    control,
    expect_answered,
    expect_score,
    game_id,
    open_deck,
    play,
    script_url,
    stock,
)
from tests.support.decks import DEAD_END, EASY, EASY_LINE, game_of, hinted_line, winning_line
from tests.support.processes import eventually
from tests.support.stages import best_line
from tests.support.tunnel import after_one_visit, deal_offline, dealt_deck, kept, mend

WAITS = "The server will check and save this game once it can be reached."


@pytest.fixture
def page(new_page, relay):
    return after_one_visit(new_page, relay)


def results_on(server, deck):
    columns = "kind, rules, status, score, ranked, version"
    return server.query(f"SELECT {columns} FROM games_result WHERE deck = ?", " ".join(deck))  # noqa: S608


def test_a_game_dealt_offline_survives_a_reload_and_is_saved_once(server, relay, page):
    relay.cut()
    page.goto("/rules")
    expect(page.get_by_role("heading", name="How to play")).to_be_visible()
    deck = deal_offline(page)
    line = winning_line(deck)
    control(page, "Hint").click()
    expect(page.locator(".marked").first).to_be_visible()
    play(page, line[:12])
    page.goto("/")
    page.get_by_role("link", name="Continue your Classic game").click()
    control(page, "Undo").click()
    page.reload()
    expect_score(page, game_of(deck, moves=line[:11]).score)
    play(page, line[11:])
    score = game_of(deck, moves=line).score
    expect(page.locator("#result")).to_contain_text(f"Score {score} {WAITS}")

    relay.is_cut, relay.drops_answers = False, True
    page.evaluate("dispatchEvent(new Event('online'))")
    saved = [("practice", "classic", "won", score, 0, len(line) + 2)]
    eventually(lambda: results_on(server, deck) == saved)
    relay.cut()  # So the device does not know, and sends it again.
    mend(relay, page)
    expect(page.locator("#result").get_by_role("link", name="Review")).to_be_visible()
    assert (results_on(server, deck), kept(page, "device:")) == (saved, [])
    page.reload()
    assert game_id(page)


def test_each_rule_set_deals_new_games_that_are_saved_when_replaced(server, relay, page):
    relay.cut()
    played = {}
    for rules in RULE_SETS:
        deck = deal_offline(page, rules)
        line = hinted_line(deck, rules)[:6]
        play(page, line)
        expect_score(page, game_of(deck, rules, line).score)
        played[deck] = rules
        with page.expect_navigation():
            control(page, "New deal").click()
        assert dealt_deck(page) not in played
        expect(page.locator("#menu-title")).to_have_text(str(RULE_SETS[rules].name))
    mend(relay)
    page.goto("/me")
    expect(page.locator("#news")).to_have_text("6 games played offline are now saved.")
    for deck, rules in played.items():
        assert [row[1:3] for row in results_on(server, deck)] == [(rules, "finished")]


def test_every_deal_of_the_pack_can_be_won_however_it_is_disguised(page):
    pack = json.loads((SOURCE / "deals.json").read_text())
    deals = [(rules, it) for rules in pack for sort in pack[rules].values() for it in sort]
    disguise = "async ([module, all]) => all.map((await import(module)).disguised).join(';')"
    decks = page.evaluate(disguise, [script_url(page, "offline/dealer.js"), [d for _, d in deals]])
    assert len(deals) == 330
    for (rules, _), deck in zip(deals, decks.split(";"), strict=True):
        assert solve(Deal.of(RULE_SETS[rules], tuple(deck.split(",")))).winnable, (rules, deck)


def test_stars_won_offline_show_at_once_and_reach_the_server(relay, page):
    page.goto("/climb")
    button(page, "Climb to stage 1").click()
    play(page, best_line(1))
    expect(page.get_by_text("Nothing taken back")).to_be_visible()
    relay.cut()
    button(page, "Climb to stage 2").click()
    expect(page.locator(".lesson")).to_contain_text("Stage 2: Count the partners. The top card")
    expect(page.locator("#clear-by")).to_have_text(f"Pass {stages()[1].fewest_passes}")
    stock(page).click()
    control(page, "Undo").click()
    play(page, best_line(2))
    expect(page.locator("#result").get_by_role("img", name="2 stars")).to_be_visible()
    button(page, "Climb to stage 3").click()
    dealt_deck(page)
    control(page, "Stages").click()
    expect(page.get_by_text("5 of 315 stars")).to_be_visible()
    expect(page.locator("[aria-current=step]")).to_have_id("stage-3")
    expect(page.locator(".map a")).to_have_count(
        page.evaluate("async (m) => (await import(m)).STAGES", script_url(page, "offline/stars.js"))
    )
    page.locator("#stage-9").click()
    assert dealt_deck(page) == stages()[8].deck
    mend(relay)
    page.goto("/")
    expect(page.locator("#news")).to_have_text("1 game played offline is now saved.")
    expect(page.locator("#climb-link")).to_contain_text("5 stars so far")
    climb = page.request.get("/api/climb").json()
    assert [stage["stars"] for stage in climb["stages"][:3]] == [3, 2, 0]


def test_a_game_that_the_server_dealt_goes_on_in_a_tunnel(server, relay, page):
    game = open_deck(page, EASY)
    play(page, ["draw", *EASY_LINE[:3]])
    eventually(lambda: page.request.get(f"/api/games/{game}").json()["state"]["version"] == 4)
    relay.cut()
    page.reload()
    for _ in range(4):
        control(page, "Undo").click()
    play(page, ["draw", "draw"])
    expect(card(page, EASY[29])).to_be_visible()
    play(page, EASY_LINE)
    expect(page.locator("#result")).to_contain_text(f"Score 815 {WAITS}")
    button(page, "Same deal again").click()
    assert dealt_deck(page) == EASY
    mend(relay)
    page.goto("/rules")
    saved = "SELECT status, score, taken_back FROM games_result WHERE game_id = ?"
    eventually(lambda: server.query(saved, game) == [("won", 815, 4)])


def test_being_stuck_needs_no_server_and_a_replaced_game_is_ended(server, relay, page):
    game = open_deck(page, DEAD_END)
    relay.cut()
    card(page, "Kc").click()
    button(page.get_by_role("region", name="Stuck"), "New deal").click()
    dealt_deck(page)
    page.goto("/")
    expect(page.get_by_role("link", name="Continue")).to_have_count(0)
    mend(relay, page)
    expect(page.get_by_role("heading", name="You are back online")).to_be_visible()
    saved = "SELECT status, score FROM games_result WHERE game_id = ?"
    eventually(lambda: server.query(saved, game) == [("finished", 5)])
    button(page, "Deal").click()
    assert game_id(page) != game


def test_two_tabs_share_a_game_dealt_offline_and_its_pause(relay, page):
    relay.cut()
    deck = deal_offline(page, "relaxed")
    other = page.context.new_page()
    other.goto(page.url)
    stock(other).click()
    stock(page).click()
    expect(card(other, deck[29])).to_be_visible()
    button(page, "Pause").click()
    other.reload()
    expect(other.get_by_text("The clock is stopped.")).to_be_visible()
    (record,) = kept(page, "device:")
    assert [move for _, move in record["log"]] == ["draw", "draw", "pause"]


def test_a_log_that_the_server_refuses_is_owned_up_to_and_not_sent_again(server, relay, page):
    relay.cut()
    deck = deal_offline(page)
    stock(page).click()
    page.goto("/")
    page.evaluate("""() => {
        const key = Object.keys(localStorage).find((each) => each.includes("device:"));
        const record = JSON.parse(localStorage[key]);
        localStorage[key] = JSON.stringify({ ...record, log: [[5, "recycle"]], isFinal: true });
    }""")
    mend(relay, page)
    expect(page.locator("#news")).to_contain_text("could not be saved. The waste turns over only")
    assert (kept(page, "device:"), results_on(server, deck)) == ([], [])


def test_the_daily_and_races_say_that_they_need_the_server_and_keep_their_moves(
    server, relay, page
):
    button(page, "Play").click()
    game = game_id(page)
    expect(stock(page)).to_be_visible()
    relay.cut()
    stock(page).click()
    expect(page.get_by_text("stays face down until the server answers")).to_be_visible()
    unseen = server.deck_of(game)[28:]
    assert not re.search("|".join(f'"{it}"' for it in unseen), json.dumps(kept(page)))
    page.reload()
    expect(page.get_by_text("Your moves are kept.")).to_be_visible()
    other = page.context.new_page()
    other.goto("/race/BCDFGH")
    expect(other.get_by_text("This needs the server")).to_be_visible()
    mend(relay, page, other)
    expect(card(page, unseen[0])).to_be_visible()
    expect(other.get_by_role("heading", name="No race there")).to_be_visible()
    other.goto("/")
    relay.cut()
    button(other, "Create a race").click()
    expect(other.get_by_text("This needs the server")).to_be_visible()


def test_a_win_is_not_lost_to_a_new_deal_asked_for_as_the_network_returns(server, new_page):
    page = new_page()
    page.route_web_socket("**/ws/games/**", lambda socket: socket.close())
    page.route("**/moves", lambda route: route.abort())
    game = open_deck(page, EASY)
    play(page, EASY_LINE)
    button(page.locator("#result"), "New deal").click()
    dealt_deck(page)
    page.unroute("**/moves")
    saved = "SELECT status, score FROM games_result WHERE game_id = ?"
    eventually(lambda: page.evaluate("true") and server.query(saved, game))
    assert server.query(saved, game) == [("won", 815)]


@pytest.mark.parametrize("change", ["merge", "transfer", "deletion"])
def test_what_a_device_keeps_follows_a_merge_and_never_passes_to_another_player(
    server, relay, page, visit, change
):
    open_deck(page, EASY)
    relay.cut()
    deck = deal_offline(page)
    stock(page).click()
    page.goto("about:blank")
    mend(relay)
    if change == "deletion":
        cookies = {each["name"]: each["value"] for each in page.context.cookies()}
        form = {"csrfmiddlewaretoken": cookies["csrftoken"]}
        httpx.post(f"{server.url}/me/delete", data=form, cookies=cookies, trust_env=False)
    else:
        other = visit(server, "Bob")
        shown = other.http.post("/me/transfer", headers=other.csrf).text
        page.goto(re.search(r"/me/restore\?code=[\w-]+", shown)[0])
        page.get_by_role("checkbox").set_checked(change == "merge")
        button(page, "Confirm").click()
        expect(page.get_by_role("heading", name="Bob")).to_be_visible()
    page.goto("/")
    expect(button(page, "Deal")).to_be_visible()
    decks = [tuple(game["deal"]["deck"]) for game in kept(page, "device:")]
    assert decks == [deck] * (change == "merge")


def test_a_helped_stage_shows_no_stars_offline_and_is_not_resumed(relay, page):
    page.goto("/climb")
    button(page, "Climb to stage 1").click()
    game = game_id(page)
    control(page, "Coach").click()
    button(page, "Can I still win?").click()
    expect(page.get_by_text("Yes: this game")).to_be_visible()
    relay.cut()
    page.goto("/climb")
    button(page, "Climb to stage 1").click()
    dealt_deck(page)
    page.goto(f"/games/{game}")
    play(page, best_line(1))
    expect(page.locator("#result")).to_contain_text("had help, so it earns no stars")


def test_a_stage_begun_offline_is_told_from_the_servers_game_of_it(relay, page):
    for change_network in (relay.cut, lambda: mend(relay)):
        change_network()
        page.goto("/climb")
        page.locator("#stage-1").click()
        play(page, best_line(1)[:1])
    expect_answered(page)
    page.goto("/")
    links = page.get_by_role("link", name="Continue stage 1")
    expect(links).to_have_text(["Continue stage 1", "Continue stage 1 Begun offline"])


def test_a_full_device_plays_on_and_promises_nothing(relay, page):
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    relay.cut()
    page.goto("/climb")
    page.locator("#stage-1").click()
    for _ in range(2):
        play(page, best_line(1))
        expect(page.locator("#result")).to_contain_text("so it will not be saved")
        expect(page.get_by_text(WAITS)).to_have_count(0)
        button(page, "Try again").click()
