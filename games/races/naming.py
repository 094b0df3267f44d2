"""What a room calls those who are in it."""

from games.phrases import phrase
from games.players.directory import Listings, Name
from games.races.room import Pace, Racer, Room

_RIVALS = {
    Pace.STROLL: Name(phrase("Pebble (computer)")),
    Pace.STEADY: Name(phrase("Dune (computer)")),
    Pace.SWIFT: Name(phrase("Zephyr (computer)")),
}
_GUEST = Name(phrase("A guest"))


def ids_shown(room: Room) -> set[int]:
    return {*room.player_ids, *room.known_ids}


def name_in(room: Room, racer: Racer, listings: Listings) -> Name:
    if racer.pace:
        return _RIVALS[racer.pace]
    if racer.player is None:
        return _GUEST
    listing = listings[racer.player]
    alias = listing.id and room.aliases.get(str(racer.player))
    return listing.name._replace(text=alias) if alias else listing.name
