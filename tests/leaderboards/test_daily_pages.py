"""A daily as its pages show it: the share and its link, medals, badges, groups and challenges."""

import html
import re
from datetime import date

import pytest
from django.test import AsyncClient
from django.utils.html import strip_tags

from games.engine.deals import pyramid_ranks
from games.formats import FORMAT
from games.models import Daily, Player, Result
from games.play.attempts import start_attempt, start_unranked
from games.play.loading import load_game
from games.players.merging import merge
from games.players.personal_data import delete_player
from games.races.challenges import challenge_from
from games.runtime.sql import sql
from leaderboards.groups import create_group, leave_group
from tests.support.decks import EASY, EASY_LINE
from tests.support.in_process import IN_PROCESS, new_player, play, post_json, settle, signed_in

pytestmark = IN_PROCESS

DAY = "/daily/2026-03-02"
NEXT_PASS = [*["draw"] * 24, "recycle"]
TWO_TAKEN_BACK = ["draw", "draw", "restart", *EASY_LINE]


@pytest.fixture(autouse=True)
async def easy_dailies(request, store):
    fields = {"format": getattr(request, "param", FORMAT), "win_rate": 90, "best_score": 815}
    fields |= {"deck": " ".join(EASY), "pyramid_ranks": pyramid_ranks(EASY)}
    days = [Daily(date(2026, 3, day), **fields) for day in (1, 2, 3)]
    await sql(Daily.objects.bulk_create)(days)


@pytest.fixture
async def amira():
    return await new_player("Amira")


@pytest.fixture
def attempt(time):
    async def play_attempt(player, moves=EASY_LINE, seconds=60):
        game_id = await start_attempt(player.id)
        time.advance(seconds)
        await play(game_id, moves)
        await settle()
        return game_id

    return play_attempt


async def text_of(browser, path):
    answer = await browser.get(path)
    assert answer.status_code == 200
    return " ".join(html.unescape(strip_tags(answer.text)).split())


async def share_of(player, game_id):
    dialog = await signed_in(player).get(f"/games/{game_id}/result")
    return html.unescape(re.search(r'data-share="([^"]*)', dialog.text)[1]).splitlines()


async def press_play(browser, link):
    return (await load_game((await browser.post(link)).url.rsplit("/", 1)[1])).terms


async def test_a_share_colours_each_row_by_its_pass_in_the_line_that_counts(amira, attempt):
    line = [*EASY_LINE[:4], *NEXT_PASS, *EASY_LINE[4:10], *NEXT_PASS, *EASY_LINE[10:14]]
    game_id = await attempt(amira, ["draw", "undo", *line, "restart", *EASY_LINE[:7], "finish"])
    assert await share_of(amira, game_id) == [
        "Pyramid Daily #61 (easy)",
        "⬛⬛⬛⬜⬛⬛⬛",
        "⬛⬛⬜⬜⬜⬛⬛",
        "⬛⬛🟪🟪🟪⬛⬛",
        "⬛🟪🟪🟪🟪🟪⬛",
        "⬛🟧🟧🟧🟧🟧⬛",
        "🟧🟧🟧🟧🟧🟧🟧",
        "🟨🟨🟨🟨🟨🟨🟨",
        "250 points",
        "1 move taken back",
        f"http://testserver{DAY}?from={game_id}",
    ]
    for browser, path in (
        (signed_in(amira), f"/games/{game_id}/result"),
        (AsyncClient(), f"{DAY}?from={game_id}"),
    ):
        shown = (await browser.get(path)).text
        assert re.findall(r'<path class="pass-(\d)', shown) == list("0033221")
        assert not set(EASY) & set(re.findall(r"\w+", shown))


async def test_the_streak_in_a_share_is_that_of_its_own_day(amira, attempt, time):
    games = []
    for day, moves in enumerate((EASY_LINE, TWO_TAKEN_BACK, ["finish"]), 1):
        time.set(f"2026-03-0{day}T12:00")
        games.append(await attempt(amira, moves))
    assert [(await share_of(amira, each))[8:-1] for each in games] == [
        ["🥇 815 points in 1:00.0", "Nothing taken back", "🔥 1-day streak"],
        ["🥈 815 points in 1:00.0", "2 moves taken back", "🔥 2-day streak"],
        ["0 points", "Nothing taken back"],
    ]
    assert "1-day streak" in await text_of(AsyncClient(), f"/daily/2026-03-01?from={games[0]}")
    assert "streak" not in await text_of(signed_in(amira), "/")


@pytest.mark.parametrize(
    ("easy_dailies", "verdict", "outcome"),
    [
        (FORMAT, "You are ahead, with fewer moves taken back.", "Beat it"),
        (3, "Amira is ahead on time.", "Fell short"),
    ],
    indirect=["easy_dailies"],
)
async def test_a_friend_is_compared_by_the_days_rule_after_a_share_or_a_challenge(
    amira, attempt, time, verdict, outcome
):
    sent, friend = await attempt(amira, TWO_TAKEN_BACK), AsyncClient()
    link = f"{DAY}?from={sent}"
    assert (await friend.get(f"{link}).")).url == link
    assert '"Amira scored 815 in Pyramid Daily #61"' in (await friend.get(link)).text
    terms = await press_play(friend, link)
    assert (terms.kind, (await press_play(friend, link)).id) == ("daily", terms.id)
    assert "still open" in await text_of(friend, link)
    time.advance(90)
    await play(terms.id, EASY_LINE)
    dialog = f"/games/{terms.id}/result"
    for path in (link, dialog):  # The first is before the result has been saved.
        text = await text_of(friend, path)
        assert re.search(r"Amira 815 in 1:00.0 2 moves taken back You 815 in 1:30.0 Nothing", text)
        assert verdict in text

    challenge = f"/challenge/{await challenge_from(await load_game(sent))}"
    await friend.post(challenge)
    text = await text_of(friend, challenge)
    assert (outcome in text, "fewest moves taken back" in text) == (True, outcome == "Beat it")


async def test_the_dialog_compares_with_a_link_that_was_opened_after_playing(amira, attempt):
    kofi = await new_player("Kofi")
    sent, own = await attempt(amira), await attempt(kofi)
    browser = signed_in(kofi)
    assert "It is a tie." not in await text_of(browser, f"/games/{own}/result")
    for path in (f"{DAY}?from={sent}", f"/games/{own}/result"):
        assert "It is a tie." in await text_of(browser, path)
    assert (await press_play(browser, f"{DAY}?from={sent}")).kind == "practice"


async def test_a_button_from_before_midnight_plays_that_deal_unranked(amira, attempt, time):
    link, friend = f"{DAY}?from={await attempt(amira)}", AsyncClient()
    time.set("2026-03-03T00:01")
    terms = await press_play(friend, link)
    assert (terms.kind, terms.day) == ("practice", date(2026, 3, 2))
    await play(terms.id, ["Ks", "finish"])
    for path in (f"/games/{terms.id}/result", link):
        assert "Unranked Amira is ahead on score." in await text_of(friend, path)


async def test_a_link_follows_its_sharer_and_is_otherwise_the_days_plain_page(amira, attempt):
    sent, stranger = await attempt(amira), AsyncClient()
    link, kept = f"{DAY}?from={sent}", await new_player("Kofi")
    replay = (await start_unranked(amira.id, date(2026, 3, 2))).id
    await play(replay, ["finish"])
    await settle()
    for wrong in (replay, "b" * 16, "%00"):
        assert (await stranger.get(f"{DAY}?from={wrong}")).url == "/daily"
    assert "Amira" not in await text_of(stranger, f"/daily/2026-03-01?from={sent}")

    browser = signed_in(kept)
    assert "Amira scored 815" in await text_of(browser, link)
    await sql(merge)(kept.id, amira.id)
    assert "Kofi scored 815" in await text_of(stranger, link)
    assert "your own link" in await text_of(browser, link)
    assert "a tie" not in await text_of(browser, f"/games/{sent}/result")
    await sql(Player.objects.update)(name_hidden=True)
    assert "Kofi" not in (await stranger.get(link)).text
    await sql(Result.objects.update)(hidden=True)
    assert (await stranger.get(link)).url == "/daily"
    await sql(Result.objects.update)(hidden=False)
    await sql(delete_player)(kept.id)
    assert (await stranger.get(link)).url == "/daily"


async def test_the_calendar_and_the_results_show_medals_and_the_badge(amira, attempt, time):
    game_id, browser = await attempt(amira, TWO_TAKEN_BACK), signed_in(amira)
    late = (await start_unranked(amira.id, date(2026, 3, 1))).id
    time.advance(60)
    await play(late, EASY_LINE)
    for path in (f"/games/{late}/result", f"/games/{game_id}/result", "/daily"):
        assert "March badge: 2 of 20 cleared" in await text_of(browser, path)
    page = (await browser.get("/daily")).text
    assert re.findall(r'March: (cleared.*?)"', page) == [
        "cleared unranked",
        "cleared, Silver medal",
    ]
    assert re.search(r'#silver"/></svg> You cleared it', page)
    await sql(Result.objects.update)(hidden=True)
    page = (await browser.get("/daily")).text
    assert ("</svg> You cleared it" in page, "March: cleared," in page) == (False, False)


async def test_a_past_day_says_whether_its_clear_counts_for_the_badge(amira, attempt, time):
    browser, first = signed_in(amira), date(2026, 3, 1)
    for is_coached, mark, sentence in (
        (True, "played, but not counted for the badge", "A clear still counts"),
        (False, "cleared unranked", "You have cleared it, and that counts"),
    ):
        time.set("2026-03-10T12:00")
        game_id = (await start_unranked(amira.id, first)).id
        if is_coached:
            assert "Nor will this game count" in await text_of(browser, f"/games/{game_id}")
            assert (await post_json(browser, f"/api/games/{game_id}/coach")).json()["winnable"]
        time.advance(60)
        await play(game_id, EASY_LINE)
        assert ("Not counted" in await text_of(browser, f"/games/{game_id}/result")) == is_coached
        assert f'1 March: {mark}"' in (await browser.get("/daily")).text
        assert sentence in await text_of(browser, "/daily/2026-03-01")


async def test_a_past_day_keeps_its_medal_and_the_way_to_its_share(amira, attempt, time):
    game_id = await attempt(amira, TWO_TAKEN_BACK)
    time.set("2026-03-03T12:00")
    page = (await signed_in(amira).get(DAY)).text
    assert '#silver"/></svg> You scored 815 on the day.' in page
    assert f'href="/games/{game_id}">Your result' in page


async def test_the_players_page_has_their_badges_and_the_way_to_the_climb(amira, post):
    for day in range(1, 21):
        assert "Month badges" not in await text_of(signed_in(amira), "/me")
        await sql(post)(amira, 715, 60, f"2026-01-{day:02}", ranked=False)
    assert "January 2026 The Climb: stage 1" in await text_of(signed_in(amira), "/me")


async def test_the_leaderboard_opens_on_the_board_last_looked_at(amira, attempt):
    _, office = [await sql(create_group)(amira, name) for name in ("Family", "Office")]
    browser, own = signed_in(amira), f"/leaderboard?group={office.id}"
    dialog = f"/games/{await attempt(amira)}/result"
    await attempt(await new_player("Stranger"))
    assert "Family 1 player 1You815" in await text_of(browser, dialog)
    assert "Stranger" not in await text_of(browser, own)
    assert (await browser.get("/leaderboard?fbclid=x")).url == own
    assert (await browser.get("/api/leaderboard/daily")).json()["total"] == 2

    everyone = re.search(r'href="([^"]*)">Everyone', (await browser.get(own)).text)[1]
    for path in (everyone, "/leaderboard"):
        assert "Stranger" in await text_of(browser, path)
    for path in (dialog, "/"):
        assert re.search(r"Office ?1 player", await text_of(browser, path))

    await browser.get(own)
    await sql(leave_group)(office, amira.id)
    assert "Stranger" in await text_of(browser, "/leaderboard")
    assert "Family 1 player" in await text_of(browser, dialog)


async def test_a_spreadsheets_new_columns_come_last(amira, attempt):
    await attempt(amira, TWO_TAKEN_BACK)
    sheet = await AsyncClient().get("/api/leaderboard/daily.csv")
    head, row = sheet.content.decode("utf-8-sig").replace('"', "").splitlines()
    assert head == "rank,name,tag,score,time_ms,played,cleared,undos,taken_back,medal"
    assert row.endswith(",815,60000,1,1,1,2,silver")


async def test_the_streaks_sheet_names_its_figure(amira, attempt):
    await attempt(amira)
    sheet = (await AsyncClient().get("/api/leaderboard/streaks.csv")).content.decode("utf-8-sig")
    header, row = (line.replace('"', "").split(",") for line in sheet.splitlines())
    assert [(header[n], row[n]) for n in (3, -1)] == [("score", "1"), ("streak", "1")]
