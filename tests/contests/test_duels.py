"""Finding a duel, and walking out of one."""

import asyncio

import pytest

from games.coaching.withholding import withheld
from games.contests import dispatch, duels, queue
from games.contests.duels import find_duel
from games.contests.ratings import rating_of, set_rating_hidden
from games.engine.rules import CLASSIC
from games.live.store import StoreUnavailable
from games.models import DuelEntry, Rating, Result
from games.play.practice import start_practice
from games.players.merging import merge
from games.refusals import Refused
from games.runtime.sql import sql
from leaderboards.moderation import set_result_hidden
from tests.support.contests import (
    duel,
    end_round,
    finish,
    room_of,
    seekers,
    shown,
    start_duels,
    start_match,
)
from tests.support.decks import winning_line
from tests.support.in_process import IN_PROCESS, play, post_json, rows, settle, signed_in

pytestmark = IN_PROCESS


async def ratings(*players):
    return [(await sql(rating_of)(player.id)).shown for player in players]


async def opponent_of(time, player):
    (code,) = await start_duels(time, player)
    race = await shown(code, player)
    other = next(each for each in race["entrants"] if each["seat"] != race["seat"])
    return code, (other["kind"], other["name"], race["duel"]["rated"])


async def test_two_tabs_are_one_seeker_and_a_duel_cannot_be_dodged(time, amira, kofi):
    (code,) = set(await start_duels(time, amira, amira, kofi))
    assert {each.player for each in (await room_of(code)).entrants} == {amira.id, kofi.id}
    time.advance(60)
    assert await find_duel(kofi.id) == code
    await finish(code, kofi)
    assert (await opponent_of(time, kofi))[0] != code


async def test_a_finished_duel_is_not_given_again(time, amira, kofi):
    assert await duel(time, amira, kofi) != await duel(time, amira, kofi)


async def test_a_search_can_be_given_up_and_the_queue_forgets(time, amira, kofi):
    asking = asyncio.create_task(find_duel(amira.id))
    while not await seekers():
        pass
    await queue.stop_looking(amira.id)
    with pytest.raises(Refused, match="stopped looking"):
        await asking
    assert (await opponent_of(time, kofi))[1][0] == "computer"
    await queue.stop_looking(kofi.id)
    assert list(await seekers()) == [kofi.id]
    time.advance(30)
    await settle()
    assert await seekers() == {}


async def test_alone_a_player_gets_a_computer_and_the_next_gets_their_ghost(time, amira, kofi):
    first, opponent = await opponent_of(time, amira)
    assert opponent == ("computer", "Dune (computer)", False)
    await end_round(time, first, amira)
    assert await ratings(amira) == [None]

    second, opponent = await opponent_of(time, kofi)
    assert opponent == ("ghost", "Amira", True)
    deck = (await room_of(second)).deck
    assert deck == (await room_of(first)).deck
    assert [bool(await withheld(deck, each.id)) for each in (amira, kofi)] == [False, True]
    time.advance(10)
    await end_round(time, second, kofi)
    assert await ratings(amira, kofi) == [None, 1395]
    for player in (amira, kofi):  # Each has had the only deal that has ghosts.
        assert (await opponent_of(time, player))[1][0] == "computer"


@pytest.mark.parametrize("why", ["practised", "hidden result", "hidden rating", "far", "feeble"])
async def test_which_ghosts_are_passed_over(time, amira, kofi, why):
    code, _ = await opponent_of(time, amira)
    await finish(code, amira, 0 if why == "feeble" else None)
    await end_round(time, code)
    if why == "practised":
        await play(
            (await start_practice(kofi.id, CLASSIC, (await room_of(code)).deck)).id, ["finish"]
        )
        await settle()
    elif why == "hidden result":
        await sql(lambda: set_result_hidden(Result.objects.get(), True))()
    elif why == "hidden rating":
        await sql(set_rating_hidden)(amira.id, True)
    elif why == "far":
        await sql(Rating.objects.create)(player=kofi, mu=1901, sigma=100, duels=9)
    assert (await opponent_of(time, kofi))[1][0] == "computer"


async def test_the_ghost_nearest_in_rating_is_chosen(time, amira, kofi, noor):
    code, _ = await start_duels(time, amira, kofi)
    await end_round(time, code, amira, kofi)
    for player, mu in ((amira, 1700), (kofi, 1400)):
        await sql(DuelEntry.objects.filter(player=player).update)(mu=mu)
    assert (await opponent_of(time, noor))[1][1] == "Kofi"


async def test_a_private_race_is_never_rated(time, amira, kofi):
    await end_round(time, await start_match(time, amira, kofi, rounds=1), amira, kofi)
    assert (await ratings(amira, kofi), await rows(DuelEntry.objects.all())) == ([None] * 2, [])


@pytest.mark.parametrize("how", ["leaving", "staying away"])
async def test_walking_out_is_a_loss_even_from_ahead(time, amira, kofi, how):
    code, _ = await start_duels(time, amira, kofi)
    room = await room_of(code)
    await play(room.entrant_of(amira.id).game, winning_line(room.deck)[:-1])
    if how == "leaving":
        await dispatch.leave(code, amira.id)
    else:
        for seconds in (16, 44, 2):
            assert not (await room_of(code)).walked_out
            time.advance(seconds)
            await play(room.entrant_of(kofi.id).game, ["draw"])
            await settle()
    await dispatch.leave(code, kofi.id)  # The winner is free to go.
    await end_round(time, code)
    places = [(e["name"], e["rank"], e["walked_out"]) for e in (await shown(code))["entrants"]]
    assert places == [("Kofi", 1, False), ("Amira", 2, True)]
    assert await ratings(amira, kofi) == [1395, 1605]
    assert await rows(DuelEntry.objects.filter(makes_a_ghost=True)) == []


@pytest.mark.parametrize(("moves", "ghosts"), [(None, 1), (-1, 0)])
async def test_after_a_walkout_only_a_clear_makes_a_ghost(time, amira, kofi, moves, ghosts):
    code, _ = await start_duels(time, amira, kofi)
    await dispatch.leave(code, amira.id)
    await finish(code, kofi, moves)
    await end_round(time, code)
    assert len(await rows(DuelEntry.objects.filter(makes_a_ghost=True))) == ghosts


async def test_the_pages_say_what_is_at_stake_and_how_a_duel_went(time, amira, kofi):
    async def page_of(player, path):
        return (await signed_in(player).get(path)).text

    code, _ = await start_duels(time, amira, kofi)
    client = signed_in(amira)
    await post_json(client, "/api/duels")
    assert "staying away is a loss" in (await client.get("/")).text
    await finish(code, amira, 0)
    assert "staying away" not in (await client.get("/")).text
    await end_round(time, code, losers=[kofi])
    assert "<b>Tied</b>" in await page_of(kofi, "/me/races")
    await duel(time, amira, kofi)
    assert "<b>Won</b>" in await page_of(amira, "/me/races")
    assert "<b>Lost</b>" in await page_of(kofi, "/me/races")


async def test_two_who_walk_out_both_lose_but_not_for_the_sites_own_outage(time, amira, kofi):
    code, _ = await start_duels(time, amira, kofi)
    time.advance(300)  # No worker was running.
    assert [each["walked_out"] for each in (await shown(code))["entrants"]] == [False, False]
    time.advance(45)
    await settle()
    await end_round(time, code)
    assert await ratings(amira, kofi) == [1395, 1395]


async def test_leaving_after_a_clear_is_not_walking_out(time, amira, kofi):
    code, _ = await start_duels(time, amira, kofi)
    await finish(code, amira)
    await dispatch.leave(code, amira.id)
    await end_round(time, code, kofi)
    assert await ratings(amira, kofi) == [1605, 1395]


async def test_a_pairing_that_failed_to_open_does_not_seat_someone_later(
    time, monkeypatch, amira, kofi
):
    async def fail(_room):
        raise StoreUnavailable("away")

    with monkeypatch.context() as patch:
        patch.setattr(duels, "create_room", fail)
        with pytest.raises(StoreUnavailable):
            await start_duels(time, amira, kofi)
    time.advance(6)
    assert (await opponent_of(time, amira))[1][0] == "computer"


async def test_a_ghost_is_not_given_again_before_its_result_is_saved(time, amira, kofi):
    await end_round(time, (await opponent_of(time, amira))[0], amira)
    await finish((await opponent_of(time, kofi))[0], kofi, 0)
    (code,) = await start_duels(time, kofi)
    assert not (await room_of(code)).has_ghost


async def test_hiding_a_result_gives_back_what_was_lost_to_its_ghost(time, amira, kofi):
    await end_round(time, (await opponent_of(time, amira))[0], amira)
    await end_round(time, (await opponent_of(time, kofi))[0], losers=[kofi])
    for hidden, rating in ((True, None), (False, 1395)):
        await sql(set_result_hidden)(await sql(Result.objects.get)(player=amira), hidden)
        assert await ratings(kofi) == [rating]


@pytest.mark.parametrize("wins", [True, False])
async def test_a_merge_in_mid_duel_brings_home_a_loss_but_no_win(time, amira, kofi, noor, wins):
    await duel(time, amira, kofi)
    code, _ = await start_duels(time, noor, kofi)
    await sql(merge)(amira.id, noor.id)
    await end_round(time, code, *((noor, kofi) if wins else (kofi, noor)))
    (rating,) = await ratings(amira)
    assert rating == 1605 if wins else rating < 1605
