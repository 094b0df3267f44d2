"""Whose a cookie is: under other secrets, beside other sites, and after deletion or sign-out."""

import asyncio
import re

import pytest
from django.contrib.auth.models import User
from django.contrib.sessions.backends.db import SessionStore as StoredSession
from django.contrib.sessions.models import Session
from django.test import AsyncClient

from games.engine.rules import CLASSIC
from games.models import Player
from games.play.practice import start_practice
from games.players import access_codes
from games.players.personal_data import delete_player
from games.races import lobby
from games.runtime.sql import sql
from pyramid_site import environment
from tests.support.decks import EASY
from tests.support.in_process import IN_PROCESS, new_player, post_json, rows, signed_in

pytestmark = IN_PROCESS

FIRST, SECOND = "a first secret that is long enough, too", "a-second-secret-that-is-long-enough"


async def name_on(client):
    return (await client.get("/api/me")).json()["name"]


def copy_of(client):
    other = AsyncClient()
    other.cookies.load({name: cookie.value for name, cookie in client.cookies.items()})
    return other


async def test_two_secrets_on_one_host_each_keep_their_player(settings):
    browser = AsyncClient()
    for settings.SECRET_KEY, name in ((FIRST, "On the first"), (SECOND, "On the second")):
        assert not (await browser.get("/api/me")).cookies
        assert await name_on(browser) is None
        await post_json(browser, "/api/me", name=name)
    await browser.post("/me/leave")
    await post_json(browser, "/api/me", name="Next on the second")
    for settings.SECRET_KEY, name in ((FIRST, "On the first"), (SECOND, "Next on the second")):
        assert await name_on(browser) == name
    del browser.cookies["sessionid"]
    assert await name_on(browser) == "Next on the second"


async def test_a_signed_out_cookie_does_not_hide_a_player(settings):
    browser, settings.SECRET_KEY = AsyncClient(), FIRST
    await browser.post("/me/leave")
    settings.SECRET_KEY = SECOND
    await post_json(browser, "/api/me", name="Amira")
    settings.SECRET_KEY_FALLBACKS = [FIRST]
    assert await name_on(browser) == "Amira"


async def test_an_old_secret_still_opens_cookies_tokens_and_the_recovery_code(settings, time):
    settings.SECRET_KEY = FIRST
    player = await new_player("Amira")
    browser, code = signed_in(player), await sql(access_codes.recovery_code)(player)
    embed = (await post_json(AsyncClient(), "/api/embed/games", difficulty="random")).json()

    async def move_status():
        path, token = f"/api/embed/games/{embed['id']}/moves", {"X-Game-Token": embed["token"]}
        body = {"version": 0, "moves": []}
        return (await AsyncClient().post(path, body, "application/json", headers=token)).status_code

    settings.SECRET_KEY, settings.SECRET_KEY_FALLBACKS = SECOND, [FIRST]
    assert (await name_on(browser), await move_status()) == ("Amira", 200)
    assert await sql(access_codes.recovery_code)(player) == code
    settings.SECRET_KEY_FALLBACKS = []
    assert (await name_on(browser), await move_status()) == ("Amira", 403)


@pytest.mark.parametrize(
    ("value", "needed"),
    [(f" {FIRST} ", [FIRST]), (f"{SECOND}, {'x' * 32},", [SECOND, "x" * 32]), ("", [])],
)
def test_old_secrets_are_read_as_people_list_them(monkeypatch, value, needed):
    monkeypatch.setenv("PYRAMID_OLD_SECRET_KEYS", value)
    assert set(needed) <= set(environment.old_secret_keys())
    assert all(len(key) >= 32 for key in environment.old_secret_keys())
    monkeypatch.setenv("PYRAMID_OLD_SECRET_KEYS", "short")
    with pytest.raises(environment.StartupError, match="at least 32"):
        environment.old_secret_keys()


async def test_an_admins_session_is_short_revocable_and_apart_from_the_players(admin_login):
    browser = signed_in(await new_player("Amira"))
    login = await browser.post("/admin/login/", admin_login)
    (cookie,) = (each for name, each in login.cookies.items() if name != "csrftoken")
    assert (cookie["path"], cookie["max-age"], cookie["httponly"]) == ("/admin/", 7200, True)
    copied = copy_of(browser)
    assert (await copied.get("/admin/")).status_code == 200
    await browser.post("/admin/logout/")
    assert (await copied.get("/admin/")).status_code == 302
    assert (await name_on(browser), await rows(Session.objects.all())) == ("Amira", [])


async def test_an_error_page_never_reads_an_admins_session(admin_login, monkeypatch):
    """It is drawn on the event loop, or on a thread that would keep its connection for good."""
    browser = AsyncClient()
    await browser.post("/admin/login/", admin_login)
    stale_form = AsyncClient(enforce_csrf_checks=True)
    stale_form.cookies = browser.cookies
    monkeypatch.setattr(StoredSession, "load", None)
    assert (await stale_form.post("/admin/login/", admin_login)).status_code == 403
    await sql(User.objects.all().delete)()
    assert (await browser.get("/admin/")).status_code == 404


async def test_someone_who_has_raced_nobody_has_a_page_of_races():
    assert (await signed_in(await new_player()).get("/api/me/races")).json()["friends"] == []


async def test_a_double_tap_makes_one_player_and_one_seat(time):
    code = (await lobby.open_room((await new_player()).id, CLASSIC)).code

    async def join(page):
        path, headers = f"/api/races/{code}/join", {"X-Page": page}
        return (await AsyncClient().post(path, {}, "application/json", headers=headers)).json()

    taps = await asyncio.gather(join("one"), join("one"))
    assert [race["seat"] for race in (*taps, await join("another"))] == [2, 2, 3]
    time.advance(31)
    assert (await join("one"))["seat"] == 4
    form = {"csrfmiddlewaretoken": "x" * 64, "name": "Twice"}
    await asyncio.gather(*(AsyncClient().post("/me", form) for _ in range(2)))
    assert len(await rows(Player.objects.filter(name="Twice"))) == 1


async def test_reloading_a_new_codes_page_keeps_the_code_just_written_down():
    browser = signed_in(await new_player("Amira"))

    async def shown(path, **form):
        return (await browser.post(path, form)).text

    first = await shown("/me/recovery")
    replaces = re.search(r'name="replaces" value="(\d+)"', first)[1]
    pages = [first] + [await shown("/me/recovery", replaces=replaces) for _ in range(2)]
    old, new, reloaded = (re.search(r'data-copy="([\w-]+)"', page)[1] for page in pages)
    assert old != new == reloaded
    newest = await shown("/me/recovery", replaces=int(replaces) + 1)
    assert re.search(r'data-copy="[\w-]+"', newest)[0] in await shown(
        "/me/recovery", replaces=replaces
    )

    transfers = [re.search(r"code=([\w-]+)", await shown("/me/transfer"))[1] for _ in range(2)]
    phone = AsyncClient()
    await phone.post("/me/restore", {"code": transfers[0]})
    assert await name_on(phone) == "Amira"


async def test_a_deleted_players_cookie_neither_moves_nor_hosts():
    host, guest = await new_player(), await new_player()
    browser, game = signed_in(host), await start_practice(host.id, CLASSIC, EASY)
    code = (await lobby.open_room(host.id, CLASSIC)).code
    await lobby.join(code, guest.id)
    await sql(delete_player)(host.id)
    moved = await post_json(browser, f"/api/games/{game.id}/moves", version=0, moves=["Ks"])
    table = await browser.get(f"/games/{game.id}")
    race = (await browser.get(f"/api/races/{code}")).json()
    removal = await post_json(browser, f"/api/races/{code}/remove", seat=2)
    assert [answer.status_code for answer in (moved, table, removal)] == [403] * 3
    assert (race["seat"], race["hosting"]) == (None, False)


@pytest.mark.parametrize("path", ["/me/delete", "/me/leave"])
async def test_a_player_who_goes_gives_up_their_lobby(path):
    browser, guest = AsyncClient(), await new_player("Kofi")
    code = (await post_json(browser, "/api/races")).json()["code"]
    await lobby.join(code, guest.id)
    await browser.post(path)
    race = (await signed_in(guest).get(f"/api/races/{code}")).json()
    assert [(each["name"], each["host"]) for each in race["entrants"]] == [("Kofi", True)]


async def test_signing_out_other_devices_spares_this_one_even_if_the_answer_is_lost():
    player, earlier = await new_player("Amira"), await new_player()
    here, there, merged = signed_in(player), signed_in(player), signed_in(earlier)
    await sql(Player.objects.filter(id=earlier.id).update)(merged_into=player)
    game = await start_practice(player.id, CLASSIC, EASY)
    transfer = await sql(access_codes.issue_transfer_code)(player)
    assert "Sign them out" in (await here.post("/me/others")).text
    assert await name_on(there) == "Amira"

    await copy_of(here).post("/me/others")
    for browser, status in ((there, 403), (merged, 403), (here, 200)):
        assert (await browser.get(f"/api/games/{game.id}")).status_code == status
    assert [await name_on(each) for each in (there, merged, here)] == [None, None, "Amira"]
    assert (await there.post("/me/restore", {"code": transfer})).status_code == 400
    await there.post("/me/restore", {"code": await sql(access_codes.recovery_code)(player)})
    assert await name_on(there) == "Amira"
