"""Plays through the service layer in this process, where a test can set the clock."""

import pytest
from django.conf import settings
from django.contrib.sessions.backends.signed_cookies import SessionStore
from django.test import AsyncClient

from games.coaching.disclosing import accept_challenge
from games.engine.moves import parse_move
from games.engine.rules import CLASSIC
from games.jobs.agendas import attend
from games.live.store import Agenda
from games.play.attempts import start_attempt
from games.play.live_game import LiveGame
from games.play.loading import load_game
from games.players.roster import create_player
from games.races import lobby
from games.races.challenges import find_challenge
from games.races.room_store import read_room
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


def signed_in(player):
    """A client whose requests go through the whole of Django, on this event loop."""
    session, client = SessionStore(), AsyncClient()
    session["player"] = player.id
    session.save()
    client.cookies[settings.SESSION_COOKIE_NAME] = session.session_key
    return client


async def post_json(client, path, **body):
    return await client.post(path, body, "application/json")


async def start_race(time, host, *guests, seconds=5):
    """The room, that long after its countdown of four seconds began."""
    code = (await lobby.open_room(host.id, CLASSIC)).code
    for guest in guests:
        await lobby.join(code, guest.id)
    for player in (host, *guests):
        await lobby.set_ready(code, player.id, True)
    time.advance(seconds)
    return (await read_room(code)).room


async def accept(code, player):
    return await accept_challenge(await sql(find_challenge)(code), player.id)


async def settle():
    """Does the background work that is due."""
    while await attend(Agenda.DEADLINES) + await attend(Agenda.RESULTS):
        pass


async def rows(queryset):
    return await sql(lambda: list(queryset))()
