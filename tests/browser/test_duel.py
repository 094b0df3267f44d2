"""Someone who comes alone, and someone on a slow line."""

import re

from playwright.sync_api import expect

from tests.support.browser import (
    PHONE,
    become,
    button,
    game_id,
    give_up,
    play_waiting_for_each_card,
    stock,
)
from tests.support.decks import winning_line
from tests.support.processes import eventually
from tests.support.racing import play_race
from tests.support.relay import Relay
from tests.support.server import Server


def seekers(server):
    return server.live_header("duels:queue")["seekers"]


def test_a_duel_with_a_person_and_then_with_their_ghost(site_folder, new_page, visit):
    with Server(site_folder) as server:
        amira, kofi = visit(server, "Amira"), visit(server, "Kofi")
        first, second = become(new_page(server.url), amira), become(new_page(server.url), kofi)
        alone = new_page(server.url, viewport=PHONE)
        for page in (first, second):
            page.goto("/")
            button(page, "Play someone now").click()
        expect(first.locator("#countdown")).to_contain_text(re.compile("live, with .Kofi. .1500"))
        for page in (first, second):
            expect(stock(page)).to_be_visible()
        second.goto("/")
        expect(second.get_by_text("staying away is a loss")).to_be_visible()
        expect(first.locator("#notice")).to_contain_text("is away. If they stay away, you win.")
        kofi.post(f"/api/races/{first.url[-6:]}/leave")
        expect(first.locator("#notice")).to_contain_text("walked out, so you win.")
        play_race(amira, first.url[-6:])
        expect(first.locator("#subline")).to_contain_text(
            "walked out. +105 for this duel. Your rating is 1605"
        )
        second.goto(first.url)
        expect(second.locator("#subline")).to_contain_text("stayed away, which is a loss. -105")

        alone.goto("/duel")
        button(alone, "Play someone now").click()
        button(alone, "Cancel").click()
        alone.wait_for_url(f"{server.url}/")
        button(alone, "Play someone now").click()
        eventually(lambda: any(not each["pairing"] for each in seekers(server).values()))
        alone.goto("/rules")
        eventually(lambda: all(each["pairing"] for each in seekers(server).values()))
        assert not any(len(each["pairing"].split()) == 2 for each in seekers(server).values())

        alone.goto("/")
        button(alone, "Play someone now").click()
        expect(alone.get_by_text("Looking for an opponent")).to_be_visible()
        expect(alone.locator("#countdown")).to_contain_text("Rated duel with a ghost")
        expect(alone.locator("#markers")).to_contain_text("Ghost of Amira")
        give_up(alone)
        expect(alone.locator("#headline")).to_have_text("Ghost of Amira wins")
        expect(alone.locator("#subline")).to_contain_text("Your rating is 1395")
        assert amira.get("/api/me")["rating"] == 1605
        alone.goto("/leaderboard?board=rating")
        expect(alone.get_by_text("You are 4 rated duels away")).to_be_visible()


def test_the_wait_for_each_new_card_is_credited_and_shown(server, new_page):
    with Relay(server, delay=0.15) as relay:
        page = new_page(relay.url)
        page.goto("/")
        button(page, "Play").click()
        game = game_id(page)
        deck = server.deck_of(game)
        line = winning_line(deck)
        first_pass = line[: line.index("recycle")] if "recycle" in line else line
        expect(stock(page)).to_be_visible()
        play_waiting_for_each_card(page, deck, line)
        chip = page.get_by_text("of network delay taken off")
        seconds = float(chip.inner_text().split()[0])
    turnings = first_pass.count("draw")
    assert 0.3 * turnings - 0.1 <= seconds <= 0.4 * turnings
