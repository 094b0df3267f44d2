"""Hosting and joining on a slow line, with impatient fingers."""

import re

from playwright.sync_api import expect

from tests.support.browser import PHONE, become, button, centre, control


def test_a_host_is_asked_for_a_name_and_removes_and_readmits_with_care(server, new_page, visit):
    host = new_page(viewport=PHONE)
    host.goto("/")
    button(host, "Create a race").click()
    host.get_by_label("Your name").fill("Ms Okafor")
    button(host, "I'm ready").click()
    expect(host.locator("#entrants li")).to_contain_text(re.compile("Ms Okafor.*Ready"))
    expect(host.get_by_label("Your name")).to_be_hidden()

    path = f"/api/races/{host.url[-6:]}"
    pupils = [visit(server, name) for name in ("Amira", "Kofi")]
    for pupil in pupils:
        pupil.post(f"{path}/join")
    button(host, "Remove Amira").click()
    button(host, "Go back").click()
    button(host, "Remove Amira").click()
    confirm = button(host.get_by_role("dialog"), "Remove")
    host.mouse.move(*centre(confirm))
    host.mouse.down(click_count=2)  # The second half of a double click.
    host.mouse.up(click_count=2)
    confirm.click()
    expect(host.locator("#entrants bdi")).to_have_text(["Ms Okafor", "Kofi"])
    assert pupils[0].refusal(f"{path}/join") == "forbidden"
    button(host, "Readmit Amira").click()
    expect(host.locator("#removed")).to_be_hidden()
    pupils[0].post(f"{path}/join")

    button(host, "Stroll").click()
    button(host, "Swift").click()
    expect(host.locator("#entrants li")).to_have_count(5)
    button(host, "Remove Pebble (computer)").click()
    expect(host.locator("#entrants li")).to_have_count(4)
    button(host, "Remove Zephyr (computer)").dispatch_event("click", {"detail": 2})
    button(host, "Wait, not yet").click()
    expect(button(host, "I'm ready")).to_be_visible()
    assert len(pupils[0].get(path)["entrants"]) == 4


def test_a_guest_joins_once_and_a_late_answer_does_not_blank_the_countdown(server, new_page, visit):
    host, page, late = visit(server, "Host"), new_page(), new_page()
    code = host.post("/api/races")["code"]
    path = f"/api/races/{code}"
    page.goto(f"/race/{code}")
    page.get_by_label("Your name").fill("x" * 30)
    button(page, "Join the race").click()
    expect(page.get_by_role("alert")).to_contain_text("at most 24")
    with page.expect_websocket() as reconnection:
        page.evaluate("['offline', 'online'].forEach((name) => dispatchEvent(new Event(name)))")
    reconnection.value.wait_for_event("framereceived")
    expect(page.locator("#trouble")).to_be_empty()
    expect(page.get_by_role("alert")).to_contain_text("at most 24")

    page.get_by_label("Your name").fill("")
    button(page, "Join the race").evaluate("(button) => { button.click(); button.click(); }")
    held = []
    page.route("**/ready", lambda route: held.append((route, route.fetch())))
    button(page, "I'm ready").click()
    expect(page.locator("#entrants .ready")).to_have_count(1)
    assert len(host.post(f"{path}/ready")["entrants"]) == 2
    expect(page.locator("#lobby")).to_be_hidden()
    page.evaluate("""() => {
        const lobby = document.getElementById("lobby");
        new MutationObserver(() => { window.wentBack ||= !lobby.hidden; })
            .observe(lobby, { attributes: true });
    }""")
    with page.expect_request_finished(lambda request: request.url.endswith("/ready")):
        held[0][0].fulfill(response=held[0][1])

    late.goto(f"/race/{code}")
    button(late, "Save me a seat in the rematch").click()
    expect(late.locator("#subline")).to_contain_text("you will have a seat")
    expect(page.locator("[data-card]").first).to_be_visible()
    assert not page.evaluate("window.wentBack")

    host.open_game(host.get(path)["game"]).move("finish")
    control(page, "Finish").click()
    button(page.get_by_role("dialog"), "Finish").click()
    expect(page.locator("#subline")).to_contain_text("the best try counts")
    button(page, "Rematch").click()
    expect(button(late, "I'm ready")).to_be_visible()


def test_the_lobby_saves_a_typed_name_and_never_sends_an_old_one(page):
    page.goto("/")
    button(page, "Create a race").click()
    page.get_by_label("Your name").fill("Ms Lee")
    button(page, "Host without racing").click()
    expect(button(page, "Race as well")).to_be_visible()
    other = page.context.new_page()
    other.goto("/me")
    expect(other.get_by_label("Your name on the boards")).to_have_value("Ms Lee")
    other.get_by_label("Your name on the boards").fill("Dr Lee")
    button(other, "Save").click()
    expect(other.get_by_role("status")).to_be_visible()
    button(page, "Race as well").click()
    expect(page.locator("#entrants bdi")).to_have_text("Dr Lee")


def test_the_start_button_counts_the_ready_as_the_lobby_does(server, page, visit):
    host = visit(server)
    code = host.post("/api/races")["code"]
    host.post(f"/api/races/{code}/rival", pace="stroll")
    visit(server).post(f"/api/races/{code}/join")
    become(page, host).goto(f"/race/{code}")
    expect(page.locator("#lobby-status")).to_contain_text("1 of 3 ready")
    expect(page.locator("#start")).to_have_text("Start with you and the 1 who is ready")
    button(page, "I'm ready").click()
    expect(page.locator("#start")).to_have_text("Start with the 2 who are ready")
