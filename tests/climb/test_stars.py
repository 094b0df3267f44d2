"""Playing the Climb, and where its stars go."""

import json

import pytest

from games.deals.climb import stage_numbered, stages
from games.play.stars import Ascent
from games.players import access_codes
from games.players.merging import merge
from games.refusals import Refused
from games.runtime.sql import sql
from leaderboards.statistics import best_score, figures_of
from tests.support.in_process import IN_PROCESS, new_player, play, post_json, settle, signed_in
from tests.support.stages import best_line, line_with_a_wasted_pass, trap_of

pytestmark = IN_PROCESS

WHOLE_DEAL = 9
WITH_A_SPARE_PASS = next(
    stage.number
    for stage in stages()[:8]
    if stage.fewest_passes == 2 and "+" in line_with_a_wasted_pass(stage.number)[-1]
)


@pytest.fixture
async def amira():
    return await new_player("Amira")


async def begin(browser, number):
    return (await post_json(browser, f"/api/climb/{number}")).json()["id"]


async def climb(browser, number, moves=None):
    game_id = await begin(browser, number)
    await play(game_id, moves or best_line(number))
    await settle()
    return game_id


async def stars_of(browser):
    listed = (await browser.get("/api/climb")).json()["stages"]
    return {stage["number"]: stage["stars"] for stage in listed if stage["stars"]}


async def state_of(browser, game_id):
    return (await browser.get(f"/api/games/{game_id}")).json()["state"]


async def test_a_stranger_sees_every_stage_and_no_card(async_client):
    answer = (await async_client.get("/api/climb")).json()
    assert [(each["number"], each["stars"]) for each in answer["stages"]] == [
        (number, 0) for number in range(1, 106)
    ]
    assert answer["next"] == 1
    for number in (0, 106):
        refusal = await post_json(async_client, f"/api/climb/{number}")
        assert (refusal.status_code, "1 to 105" in refusal.text) == (404, True)


async def test_each_star_has_its_own_condition_and_the_best_game_counts(amira):
    browser, number = signed_in(amira), WITH_A_SPARE_PASS
    slow = line_with_a_wasted_pass(number)
    for moves, stars in (
        ([trap_of(number), "finish"], 0),
        (["draw", "undo", *slow], 1),
        (slow, 2),
        (["draw", "restart", *best_line(number)], 2),
        (best_line(number), 3),
        (slow, 3),
    ):
        game_id = await climb(browser, number, moves)
        assert (await stars_of(browser)).get(number, 0) == stars
    result = (await browser.get(f"/games/{game_id}/result")).text
    assert "You cleared it in pass 3. The star needs pass 2." in result
    assert "You keep the 3 stars" in result


async def test_an_endgame_cannot_be_taken_back_beyond_its_start(amira):
    browser = signed_in(amira)
    game_id = await begin(browser, 1)
    first = await state_of(browser, game_id)
    for move in ("undo", "restart"):
        with pytest.raises(Refused, match="no move to take back"):
            await play(game_id, [move])
    await play(game_id, [trap_of(1), "draw", "restart"])
    counted = {"version": 3, "taken_back": 2}
    state = await state_of(browser, game_id)
    assert state == first | counted | {"best_score": state["best_score"]}


async def test_a_whole_deal_keeps_its_stock_unseen(amira):
    browser = signed_in(amira)
    state = await state_of(browser, await begin(browser, WHOLE_DEAL))
    assert (state["stock"], state["stock_seen"]) == (24, [])


async def test_a_coached_game_earns_none_and_a_fresh_one_does(amira):
    browser = signed_in(amira)
    coached = await begin(browser, 1)
    assert (await post_json(browser, f"/api/games/{coached}/coach")).json()["winnable"]
    await play(coached, best_line(1))
    await settle()
    assert "earns no stars" in (await browser.get(f"/games/{coached}/result")).text

    near_the_end = await post_json(
        browser, f"/api/games/{coached}/again", version=len(best_line(1)) - 1
    )
    assert (await play(near_the_end.json()["id"], best_line(1)[-1:])).is_final
    await settle()
    assert await stars_of(browser) == {}

    await play((await post_json(browser, f"/api/games/{coached}/again")).json()["id"], best_line(1))
    await settle()
    assert await stars_of(browser) == {1: 3}


async def test_a_saved_endgame_replays_from_its_start_and_blames_the_trap(amira):
    browser = signed_in(amira)
    game_id = await climb(browser, 1, [trap_of(1), "finish"])
    frames = (await browser.get(f"/api/games/{game_id}/replay")).json()["frames"]
    on_the_table = [card for card in frames[0]["state"]["pyramid"] if card]
    assert len(on_the_table) == stage_numbered(1).start.pyramid.bit_count()
    review = (await post_json(browser, f"/api/games/{game_id}/review")).json()
    assert (review["version"], review["move"], review["foreseeable"]) == (0, trap_of(1), True)
    assert review["line"][-1]["state"]["status"] == "won"


async def test_only_a_whole_deal_can_be_sent_to_a_friend(amira):
    browser = signed_in(amira)
    for number, status in ((1, 400), (WHOLE_DEAL, 200)):
        game_id = await climb(browser, number)
        assert (await browser.get(f"/api/games/{game_id}/link")).status_code == status
        assert (await post_json(browser, f"/api/games/{game_id}/challenge")).status_code == status
        review = (await browser.get(f"/games/{game_id}/review")).text
        assert ("Challenge a friend" in review) == ("Link to this deal" in review) == (number > 1)


async def test_stages_set_no_best_score_and_leave_the_chosen_rule_set_alone(amira):
    browser = signed_in(amira)
    await post_json(browser, "/api/games", rules="strict")
    await climb(browser, 1)
    assert await sql(best_score)(amira.id, "classic") is None
    assert not any(figures.played for figures in await sql(figures_of)(amira.id))
    assert ">Strict · " in (await browser.get("/")).text


async def test_the_page_goes_back_to_a_stage_that_can_still_earn_stars(amira):
    browser = signed_in(amira)

    async def press(number):
        return (await browser.post(f"/climb/{number}")).url.rsplit("/", 1)[1]

    first = await press(1)
    await play(first, ["draw"])
    assert await press(2) != first == await press(1)
    assert "Continue stage 1" in (await browser.get("/")).text
    await post_json(browser, f"/api/games/{first}/coach")
    second = await press(1)
    await play(second, ["finish"])
    assert len({first, second, await press(1)}) == 3
    assert (await browser.get("/climb/7")).url == "/climb#stage-7"


async def test_stars_follow_a_transfer_a_merge_and_a_download_and_go_with_a_deletion(amira):
    kofi = await new_player("Kofi")
    laptop, phone = signed_in(amira), signed_in(kofi)
    await climb(laptop, 1, ["draw", "undo", *best_line(1)])
    await climb(laptop, 2)
    await climb(phone, 1)
    await climb(phone, 2, ["draw", "undo", *best_line(2)])
    in_progress = await begin(phone, 3)
    await sql(merge)(amira.id, kofi.id)
    await play(in_progress, best_line(3))
    await settle()
    assert await stars_of(laptop) == await stars_of(phone) == {1: 3, 2: 3, 3: 3}

    tablet = signed_in(await new_player())
    await tablet.post("/me/restore", {"code": await sql(access_codes.recovery_code)(amira)})
    assert await stars_of(tablet) == {1: 3, 2: 3, 3: 3}
    data = json.loads((await tablet.get("/me/data")).content)
    assert data["climb"] == [{"number": number, "stars": 3} for number in (1, 2, 3)]
    await tablet.post("/me/delete")
    assert await stars_of(laptop) == await stars_of(phone) == {}


async def test_stars_unlock_a_card_back_for_their_player_alone(amira):
    browser = signed_in(amira)
    browser.cookies["back"] = "oasis"

    async def back_in_use():
        return (await browser.get("/rules")).text.split('data-back="')[1].split('"')[0]

    results = []
    for number in (1, 2, 3, 4, 5, 5, 6):
        assert await back_in_use() == ("oasis" if len(results) >= 5 else "sun")
        results.append((await browser.get(f"/games/{await climb(browser, number)}/result")).text)
    assert ["New card back: Oasis" in text for text in results] == [0, 0, 0, 0, 1, 0, 0]
    await browser.post("/me/delete")
    assert await back_in_use() == "sun"


@pytest.mark.parametrize(
    ("stars", "latest", "following"),
    [
        ({}, 0, 1),
        ({1: 1, 2: 3}, 1, 3),
        ({1: 3, 3: 3}, 3, 4),
        ({1: 3, 105: 3}, 105, 2),
        (dict.fromkeys(range(1, 106), 3) | {7: 2}, 105, 7),
        (dict.fromkeys(range(1, 106), 3), 105, None),
    ],
)
def test_the_next_stage_is_onwards_then_those_passed_over_then_stars_missed(
    stars, latest, following
):
    stage = Ascent(stars, latest).next_stage
    assert (stage and stage.number) == following
