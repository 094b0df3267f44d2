"""Plays through the service layer in this process, where a test can set the clock."""

import pytest

from games.coaching.disclosing import accept_challenge
from games.engine.moves import parse_move
from games.jobs.agendas import attend
from games.live.store import Agenda
from games.play.attempts import start_attempt
from games.play.live_game import LiveGame
from games.play.loading import load_game
from games.players.roster import create_player
from games.races.challenges import find_challenge
from games.runtime.sql import sql
from tests.support.decks import winning_line

# Transactional, because SQL runs on threads with connections of their own.
IN_PROCESS = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("store")]

new_player = sql(create_player)


async def play(game_id, moves):
    live = LiveGame(await load_game(game_id))
    for move in moves:
        await live.move(live.version, parse_move(move))
    return live.game


async def win(game_id):
    terms = (await load_game(game_id)).terms
    return await play(game_id, winning_line(terms.cards, terms.rules))


async def win_daily(player, time, seconds=60):
    game_id = await start_attempt(player.id)
    time.advance(seconds)
    await win(game_id)
    await settle()
    return game_id


async def accept(code, player):
    return await accept_challenge(await sql(find_challenge)(code), player.id)


async def settle():
    """Does the background work that is due."""
    while await attend(Agenda.DEADLINES) + await attend(Agenda.RESULTS):
        pass


async def rows(queryset):
    return await sql(lambda: list(queryset))()
