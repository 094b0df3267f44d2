"""The player behind a request or a socket.

The session is a signed cookie. SQL says whether it still counts, but a game or a race in progress
takes the cookie's word while SQL is away.
"""

import hashlib

from django.contrib.sessions.backends.base import SessionBase
from django.db.models import F, Q
from django.http import HttpRequest

from games import clock, limits
from games.codes import random_id
from games.formats import FORMAT, require_readable
from games.live.broadcasts import broadcasts
from games.live.current import live_store
from games.models import AccessCode, Player
from games.players.directory import PATIENT_SECONDS, Listing, directory
from games.players.networks import client_network
from games.players.roster import find_or_create_player, new_player_id
from games.players.vouching import SESSIONS_TOPIC, vouchers
from games.runtime.lookup import find_row
from games.runtime.sql import sql

_PAGE_HEADER = "X-Page"
_DELETED_PLAYER = "pyramid.gone_player"
_CHECKED_AT = "pyramid.cookie_checked_at"
_DOUBLE_TAP_MS = 30 * clock.SECOND


def claimed_id(session: SessionBase) -> int | None:
    """Whom the cookie names. They may since have been deleted, merged or signed out."""
    require_readable(session.get("format", FORMAT))
    player_id: int | None = session.get("player")
    return player_id


async def player_id_of(session: SessionBase) -> int | None:
    """The session's player, after any merge, or None if it no longer counts.

    While SQL is away, the answer comes from the last listing seen or else from the cookie.
    """
    claimed = claimed_id(session)
    if claimed is None:
        return None
    listing = (await directory().look_up({claimed}, PATIENT_SECONDS))[claimed]
    return listing.id if _still_counts(session, listing) else None


async def socket_player_id(session: SessionBase) -> int | None:
    return claimed_id(session) if vouchers().vouch_for(session) else await player_id_of(session)


def vouch_for_socket(request: HttpRequest) -> None:
    """After a view: if it confirmed the cookie with SQL, lets the next socket skip that check."""
    if checked_at := request.META.get(_CHECKED_AT):
        vouchers().note(request.session, checked_at)


def find_visitor(request: HttpRequest) -> Player | None:
    """The request's player, or None. Uses SQL, and renews the cookie once a day."""
    session, today, asked_at = request.session, clock.today(), clock.monotonic_ms()
    claimed = claimed_id(session)
    row = find_row(Player, id=claimed) if claimed else None
    if row is None:
        request.META[_DELETED_PLAYER] = claimed
        return None
    if not _still_counts(session, row):
        sign_out(request)
        return None
    player = row.merged_into or row
    if player.last_seen != today:
        Player.objects.filter(id=player.id).update(last_seen=today)
    if any(session.get(key, 0) != value for key, value in _signed_in_as(player).items()):
        sign_in(request, player)
    request.META[_CHECKED_AT] = asked_at
    return player


async def visitor(request: HttpRequest) -> Player | None:
    return await sql(find_visitor)(request) if claimed_id(request.session) else None


async def ensure_player(request: HttpRequest) -> Player:
    """The visitor's player, made now if this is their first POST."""
    player = await visitor(request)
    if player is None:
        await limits.spend(limits.NEW_PLAYERS, client_network(request))
        asked_at = clock.monotonic_ms()
        player = await sql(find_or_create_player)(await _id_for_newcomer(request))
        sign_out(request)
        sign_in(request, player)
        request.META[_CHECKED_AT] = asked_at
    return player


def sign_in(request: HttpRequest, player: Player) -> None:
    if claimed_id(request.session) not in (None, player.id):  # A merge.
        request.session["owner"] = owner_mark(request)
    request.session.update(_signed_in_as(player))


def owner_mark(request: HttpRequest) -> str:
    """A mark by which a device tells whose games and stars it has stored.

    It stays the same through a merge, and changes when another player signs in. It is empty if
    there is no player. A deleted player is noticed only once `find_visitor` has run.
    """
    session = getattr(request, "session", {})  # A request that fails very early has none.
    claimed = session.get("player")
    if claimed in (None, request.META.get(_DELETED_PLAYER)):
        return ""
    return str(session.get("owner") or hashlib.sha256(b"%d" % claimed).hexdigest()[:8])


def sign_out(request: HttpRequest) -> None:
    request.session.clear()
    request.session["format"] = FORMAT


def mark_device(request: HttpRequest) -> None:
    """Gives this device the id that `sign_out_others` will spare.

    Call it one request earlier. Then the device stays signed in even if the later answer is lost.
    """
    request.session["device"] = random_id()


def sign_out_others(request: HttpRequest, player: Player) -> None:
    """Signs out the player's other devices. Uses SQL. Follow it with `announce_change`."""
    Player.objects.filter(Q(id=player.id) | Q(merged_into=player)).update(
        session_serial=F("session_serial") + 1, spared_device=request.session["device"]
    )
    AccessCode.objects.filter(player=player, expires_at__isnull=False).delete()
    player.refresh_from_db()
    sign_in(request, player)


def session_topic(player_id: int) -> str:
    return f"player:{player_id}"


def announce_change(player_id: int) -> None:
    """Has the player's open sockets connect again, for when a cookie may no longer be theirs."""
    broadcasts().announce(SESSIONS_TOPIC)
    broadcasts().announce(session_topic(player_id))


def _signed_in_as(player: Player) -> dict[str, object]:
    today = str(clock.today())
    return {"format": FORMAT, "player": player.id, "day": today, "serial": player.session_serial}


def _still_counts(session: SessionBase, player: Player | Listing) -> bool:
    is_spared = session.get("device") == player.spared_device
    return is_spared or int(session.get("serial", 0)) >= player.session_serial


async def _id_for_newcomer(request: HttpRequest) -> int:
    """One id for all the first POSTs of one page, so that a double tap makes one player."""
    # The header and the form's token differ for each page drawn. The CSRF cookie would not do,
    # because a program may use one for many players.
    page = request.headers.get(_PAGE_HEADER) or request.POST.get("csrfmiddlewaretoken")
    player_id = new_player_id()
    if not page:
        return player_id
    store, key = live_store(), f"newcomer:{hashlib.sha256(page.encode()).hexdigest()}"
    if await store.hold(key, [str(player_id)], _DOUBLE_TAP_MS, limit=1):
        return player_id
    return int(min(await store.holders(key), default=player_id))
