import asyncio

import pytest

from games.models import Result
from games.play.attempts import start_attempt
from games.play.loading import load_game
from games.play.ownership import is_owner
from games.players import access_codes
from games.players.merging import take_over
from games.players.roster import find_player
from games.refusals import Refused
from games.runtime.sql import sql
from leaderboards import groups
from leaderboards.models import BoardRow
from tests.support.in_process import IN_PROCESS, new_player, play, rows, settle, win, win_daily

pytestmark = IN_PROCESS

redeem = sql(take_over)


async def test_a_transfer_code_works_once_however_it_is_typed():
    player = await new_player()
    typed = (await sql(access_codes.issue_transfer_code)(player)).lower().replace("-", " ")
    tries = await asyncio.gather(*(redeem(typed, None) for _ in range(4)), return_exceptions=True)
    assert [found for found in tries if not isinstance(found, Refused)] == [player]


async def test_a_transfer_code_lasts_ten_minutes(time):
    code = await sql(access_codes.issue_transfer_code)(await new_player())
    time.advance(600)
    with pytest.raises(Refused, match="expired"):
        await redeem(code, None)


async def test_a_recovery_code_stays_the_same_until_it_is_replaced():
    player = await new_player()
    code = await sql(access_codes.recovery_code)(player)
    assert await sql(access_codes.recovery_code)(player) == code
    assert await redeem(code, None) == await redeem(code, None) == player
    assert await redeem(await sql(access_codes.replace_recovery_code)(player, 0), None) == player
    with pytest.raises(Refused, match="replaced"):
        await redeem(code, None)


async def test_merged_devices_keep_the_attempt_begun_first_and_join_their_streaks(time):
    laptop, phone = await new_player(), await new_player()
    group = await sql(groups.create_group)(phone, "Family")
    await win_daily(laptop, time)
    time.advance(24 * 3600)
    begun_first = await start_attempt(phone.id)
    time.advance(1)
    await win_daily(laptop, time)

    await redeem(await sql(access_codes.recovery_code)(laptop), phone.id)
    assert await sql(find_player)(phone.id) == laptop
    assert await start_attempt(laptop.id) == begun_first
    assert await is_owner((await load_game(begun_first)).terms, laptop.id)
    await win(begun_first)
    await settle()

    today = await rows(
        BoardRow.objects.filter(board="daily:2026-03-03").values_list("player", "game_id")
    )
    assert today == [(laptop.id, begun_first)]
    assert await rows(BoardRow.objects.filter(board="streaks").values_list("score")) == [(2,)]
    assert len(await rows(Result.objects.filter(player=laptop))) == 3
    assert (await sql(groups.group_of_member)(group.id, laptop.id)).maker_id == laptop.id


async def test_the_later_attempt_does_not_count_even_if_it_ends_after_the_merge(time):
    laptop, phone = await new_player(), await new_player()
    await play(await start_attempt(laptop.id), ["finish"])
    time.advance(1)
    later = await start_attempt(phone.id)
    await redeem(await sql(access_codes.recovery_code)(laptop), phone.id)
    time.advance(60)
    await win(later)
    await settle()
    assert await rows(BoardRow.objects.filter(board="all").values_list("score", "played")) == [
        (0, 1)
    ]
