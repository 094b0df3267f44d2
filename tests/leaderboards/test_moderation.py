"""Hiding names, and reviewing the ones chosen in their place."""

import io

import pytest
from django.core.management import CommandError, call_command
from django.test import AsyncClient

from games.runtime.sql import sql
from leaderboards import groups
from tests.support.in_process import IN_PROCESS, new_player, post_json, signed_in, win_daily

pytestmark = IN_PROCESS


@sql
def hide(*arguments):
    output = io.StringIO()
    call_command("hide", *arguments, stdout=output)
    return output.getvalue()


async def test_a_hidden_players_new_name_waits_for_review(time):
    player = await new_player("Rude")
    browser = signed_in(player)
    await win_daily(player, time)

    async def on_the_board():
        return (await browser.get("/api/leaderboard/daily")).json()["entries"][0]["name"]

    await hide(f" Rude  #{player.tag.lower()}")
    await post_json(browser, "/api/me", name="Rude")
    assert "No name is waiting" in await hide("--waiting")
    await post_json(browser, "/api/me", name="Decent")
    assert "until the site's operator has looked" in (await browser.get("/me")).text
    assert (await hide("--waiting"), await on_the_board()) == (
        f"Decent #{player.tag}\n",
        "Hidden name",
    )
    await hide(player.tag, "--undo")
    assert await on_the_board() == "Decent"
    assert "No name is waiting" in await hide("--waiting")


async def test_a_groups_name_can_be_hidden_from_every_page():
    maker, member = await new_player(), await new_player()
    group = await sql(groups.create_group)(maker, "Rude club")
    await sql(groups.join_group)(group, member)
    await hide("--group", "Rude club")
    paths = "/groups", f"/groups/{group.id}", f"/groups/{group.id}?leave", "/me/data"
    for path in (*paths, f"/leaderboard?group={group.id}"):
        assert "Rude" not in (await signed_in(member).get(path)).text, path
    assert "Rude" not in (await AsyncClient().get(f"/join/{group.invitation}")).text
    await signed_in(maker).post(f"/groups/{group.id}", {"action": "rename", "name": "Chess"})
    assert await hide("--waiting") == f"the group Chess ({group.id})\n"
    await hide("--group", group.id, "--undo")
    assert "Chess" in (await signed_in(member).get("/groups")).text
    for arguments, words in (([], "Name a player"), (["--group", "None"], "No group")):
        with pytest.raises(CommandError, match=words):
            await hide(*arguments)


async def test_the_admin_finds_a_player_as_the_board_shows_them(admin_login, time):
    admin, player, twin = AsyncClient(), await new_player("Bold Fox"), await new_player("Bold Fox")
    await admin.post("/admin/login/", admin_login)
    for each in (player, twin):
        await win_daily(each, time)
        await sql(groups.create_group)(each, "Club")
    for path in ("games/player", "games/result", "leaderboards/group"):
        for typed in (f"Bold Fox #{player.tag}", f"#{player.tag}", f"Fox#{player.tag.lower()}"):
            found = (await admin.get(f"/admin/{path}/", {"q": typed})).context["cl"].result_count
            assert found == 1, (path, typed)
