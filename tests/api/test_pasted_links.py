"""Links and codes as they arrive from a chat app, or from another keyboard."""

from urllib.parse import quote

import pytest
from django.test import AsyncClient

from games.codes import parse_code
from games.engine.deals import deck_code
from games.engine.rules import CLASSIC
from games.play.loading import load_game
from games.play.practice import start_practice
from games.races import lobby
from games.races.challenges import challenge_from
from games.races.room_codes import parse_race_code
from games.refusals import Reason, Refused
from games.runtime.sql import sql
from leaderboards.groups import create_group
from tests.support.decks import EASY, EASY_LINE
from tests.support.in_process import IN_PROCESS, new_player, play

LINK = "https://cards.example/race/BCK234"


@IN_PROCESS[0]
@pytest.mark.usefixtures("store")
async def test_a_link_opens_its_page_whatever_punctuation_followed_it():
    player, client = await new_player(), AsyncClient()
    game_id = (await start_practice(player.id, CLASSIC, EASY)).id
    await play(game_id, EASY_LINE)
    race = f"/race/{(await lobby.open_room(player.id, CLASSIC)).code}"
    links = [
        race,
        f"/challenge/{await challenge_from(await load_game(game_id))}",
        f"/join/{(await sql(create_group)(player, 'Family')).invitation}",
        f"/deal/classic/{deck_code(EASY)}",
        f"/games/{game_id}/review",
        "/",
        "/daily",
        "/daily/2026-01-05",
        "/leaderboard?board=week&day=2026-01-05",
        "/me/restore?code=BCDF-2345",
    ]
    for link in links:
        assert (await client.get(link)).status_code == 200, link
        for stray in ("/", ",", "/).", "!"):
            assert (await client.get(link + stray))["Location"] == link
    assert (await client.get(f"{race}.?fbclid=x"))["Location"] == f"{race}?fbclid=x"

    pasted = await client.get("/race", {"code": f"Race me: http://cards.example{race} now"})
    assert pasted["Location"] == race
    for elsewhere in ("/%2Fcards.example/.", "/%5Ccards.example.", "/api/me/", "/race?code=!!"):
        assert (await client.get(elsewhere)).status_code == 404, elsewhere
    assert (await client.post("/play.")).status_code == 404


def test_marks_of_any_script_are_trimmed_too(client):
    for link in ("/race/BCK234", "/leaderboard?board=week"):
        assert client.get(link + quote("\u200f。🎉"))["Location"] == link


@pytest.mark.parametrize(
    "typed",
    [
        LINK,
        f"Race me at Pyramid Solitaire: {LINK}",
        f"{'Come on! ' * 30}({LINK}/?utm_source=chat).",
        "cards.example/race/bck-234",
        f"https://mail.example/safe?url={quote(LINK, safe='')}&id=7",
        "\u200eBCK-234\u200f",
        "\u2068“BCK 234”.\u2069",
        "вск-234",
        "ВСК2З4",
        "βCκ 234",
        "BCK-٢٣٤",
    ],
)
def test_a_race_code_is_found_in_what_was_typed_or_pasted(typed):
    assert parse_race_code(typed) == "BCK234"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("исл-234", "Switch your keyboard"),
        ("βψκ-234", "Switch your keyboard"),
        ("https://cards.example/daily", "not a race's link"),
        (LINK[:-1], "has 6 letters"),
    ],
)
def test_what_is_no_race_code_is_refused_with_the_cause(typed, cause):
    with pytest.raises(Refused, match=cause) as refused:
        parse_race_code(typed)
    assert refused.value.reason is Reason.NOT_FOUND


def test_a_transfer_link_is_read_as_its_code():
    assert parse_code("<https://cards.example/me/restore?code=BCDF-2345&x=2>.", 8) == "BCDF2345"
