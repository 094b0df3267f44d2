"""While a result can still count, nothing helps anyone with its deal."""

import re

import pytest

from games import clock
from games.coaching import disclosing, reviews
from games.coaching.coach import advise
from games.coaching.withholding import Withheld, withheld
from games.deals.dailies import daily_for
from games.engine.cards import RANKS, card_label
from games.engine.rules import CLASSIC, RELAXED
from games.play.attempts import start_attempt
from games.play.finding import require_game
from games.play.loading import load_game
from games.play.practice import start_practice
from games.races import challenges, lobby, room_store
from games.refusals import Reason, Refused
from tests.support.decks import EASY, EASY_LINE
from tests.support.in_process import (
    IN_PROCESS,
    accept,
    new_player,
    play,
    settle,
    start_race,
    win_daily,
)

pytestmark = IN_PROCESS


async def is_withheld(work):
    try:
        await work
    except Refused as refusal:
        if refusal.reason is not Reason.WITHHELD:
            raise
        return True
    return False


def mirror(deck):
    rows = [deck[row * (row + 1) // 2 :][: row + 1] for row in range(7)]
    return (*(card for row in rows for card in reversed(row)), *deck[28:])


def rename(deck, ranks="5J7AT493Q628K"):
    return tuple(" ".join(deck).translate(str.maketrans(f"{RANKS}cdhs", f"{ranks}dhsc")).split())


async def lookalike(player, deck):
    """The same pyramid mirrored and renamed, over another stock, under other rules."""
    disguised = mirror(rename(deck))
    terms = await start_practice(player.id, RELAXED, (*disguised[:28], *reversed(disguised[28:])))
    return await load_game(terms.id)


async def test_only_a_pyramid_that_plays_like_the_dailys_is_withheld():
    deck = tuple((await daily_for(clock.today())).deck.split())
    for same in (deck, mirror(deck), rename(deck), rename(mirror(deck), "QJT98765432AK")):
        assert await withheld(same, None) is Withheld.OPEN_DAILY
    for other in (EASY, rename(deck, "2A3456789TJQK"), rename(deck, "K23456789TJQA")):
        assert await withheld(other, None) is None


async def test_an_open_daily_keeps_its_secrets_until_its_last_attempt_closes(time):
    winner, other = await new_player(), await new_player()
    won = await load_game(await win_daily(winner, time))
    found = await require_game(won.terms.id)
    code, typed = await challenges.challenge_from(won), await lookalike(other, won.terms.cards)

    async def secrets_kept():
        return [
            await is_withheld(advise(other.id, typed)),
            await is_withheld(disclosing.require_viewable(found, other.id)),
            await is_withheld(disclosing.start_again(found, winner.id, 3)),
            await is_withheld(disclosing.disclose_deck(found, winner.id)),
            await is_withheld(
                disclosing.disclose_deck(await require_game(typed.terms.id), other.id)
            ),
            await is_withheld(accept(code, other)),
        ]

    time.set("2026-03-03T00:59:59")
    assert await secrets_kept() == [True] * 6
    time.advance(1)
    assert await secrets_kept() == [False] * 6


async def test_an_open_dailys_review_names_only_the_move_and_its_doomed_cards_once_final(time):
    player = await new_player()
    game_id = await start_attempt(player.id)
    await play(game_id, [*["draw"] * 24, "recycle"] * 2 + ["draw"] * 24)
    assert await is_withheld(advise(player.id, await load_game(game_id)))
    with pytest.raises(Refused, match="not over yet"):
        await reviews.review_of(await require_game(game_id), player.id)

    await play(game_id, ["finish"])
    stored = await require_game(game_id)
    while_open, line = await reviews.review_of(stored, player.id)
    assert (while_open.finding, line, while_open.line) == ("lost_game", [], ())
    told = " ".join(map(str, (*while_open.explanation, while_open.advice)))
    assert re.findall(r"\w+[♣♦♥♠]", told) == [card_label(card) for card in while_open.cards]
    assert set(while_open.cards) <= set(stored.terms.cards[:28])

    repeat = await disclosing.start_again(stored, player.id, 0)
    await play(repeat.id, ["finish"])
    assert await is_withheld(reviews.review_of(await require_game(repeat.id), player.id))

    time.set("2026-03-03T01:00")
    afterwards, line = await reviews.review_of(stored, player.id)
    assert afterwards.version == while_open.version
    assert line[-1].game.status == "won"


async def test_a_running_race_keeps_its_secrets_even_from_a_racer_who_is_done(time):
    host, guest = await new_player(), await new_player()
    room = await start_race(time, host, guest)
    await play(room.entrants[0].game, ["finish"])
    done, typed = await require_game(room.entrants[0].game), await lookalike(guest, room.deck)
    assert await is_withheld(advise(guest.id, typed))
    assert await is_withheld(disclosing.require_viewable(done, host.id))
    time.advance(600)
    await settle()
    assert not await is_withheld(advise(guest.id, typed))
    assert not await is_withheld(disclosing.require_viewable(done, guest.id))


async def test_rooms_that_an_older_release_noted_by_their_ranks_are_withheld(
    time, store, monkeypatch
):
    async def note_by_ranks(room):
        ranks = "".join(card[0] for card in room.deck[:28])
        await store.hold(f"raced:{ranks}", [room.code], clock.DAY)

    host, guest = await new_player(), await new_player()
    with monkeypatch.context() as older:
        older.setattr(room_store, "note_deck", note_by_ranks)
        running = await start_race(time, await new_player(), await new_player())
        waiting = await lobby.open_room(host.id, CLASSIC)
    await lobby.join(waiting.code, guest.id)
    for player in (host, guest):
        await lobby.set_ready(waiting.code, player.id, True)
    for deck in (running.deck, mirror(running.deck), rename(waiting.deck)):
        assert await withheld(deck, None) is Withheld.RUNNING_RACE


async def test_a_challenge_keeps_its_deal_only_from_the_friend_who_is_racing_it():
    sender, friend = await new_player(), await new_player()
    game_id = (await start_practice(sender.id, CLASSIC, EASY)).id
    await play(game_id, EASY_LINE)
    won = await load_game(game_id)
    found = await require_game(game_id)
    await accept(await challenges.challenge_from(won), friend)
    assert await is_withheld(disclosing.require_viewable(found, friend.id))
    assert not await is_withheld(disclosing.require_viewable(found, sender.id))
