"""Copies the games and races in progress between any live store and a file of JSON lines."""

import io
from dataclasses import replace

import orjson

from games.live.current import live_store
from games.live.damage import unless_damaged
from games.live.store import Agenda, Entry
from games.play.helped import help_given
from games.play.terms import Header, game_key, header_text, parse_header
from games.races.raced_decks import note_deck
from games.races.room_codes import room_key
from games.races.room_text import parse_room

_RECORDS_AT_A_TIME = 200


async def game_and_room_keys() -> list[str]:
    listed = await live_store().scheduled(Agenda.DEADLINES)
    return [key for key in listed if key.startswith((game_key(""), room_key("")))]


async def export_live(file: io.BufferedWriter) -> list[str]:
    """Damaged records are set aside and left out of the file. Returns their keys."""
    store, damaged = live_store(), []
    # Games before rooms, so that a game which has been dealt never comes back with its lobby.
    keys = sorted(await game_and_room_keys())
    for start in range(0, len(keys), _RECORDS_AT_A_TIME):
        _, tails = await store.read(dict.fromkeys(keys[start : start + _RECORDS_AT_A_TIME], 0))
        for key, tail in tails.items():
            if header := await _header_to_keep(key, tail.header):
                file.write(orjson.dumps([key, header, list(map(tuple, tail.entries))]) + b"\n")
            else:
                damaged.append(key)
    return damaged


async def import_live(file: io.BufferedReader) -> None:
    store = live_store()
    now = await store.now()
    for key, header, entries in map(orjson.loads, file):
        # Due at once on both agendas: attending to a record works out when it is really due.
        await store.create(key, header, now, [Entry(*entry) for entry in entries])
        await store.schedule(Agenda.RESULTS, key, now)
        if key.startswith(room_key("")):
            async with unless_damaged(key):
                await note_deck(parse_room(header))


async def _header_to_keep(key: str, text: str) -> str | None:
    """The header as the file will hold it, or None if the record is damaged."""
    async with unless_damaged(key):
        if key.startswith(room_key("")):
            parse_room(text)
            return text
        terms, is_final = parse_header(text)
        if aid := await help_given(terms):  # The store keeps this outside the record.
            terms = replace(terms, helped=True, score_before_help=aid.score_before)
        return header_text(Header(terms, is_final))
    return None
