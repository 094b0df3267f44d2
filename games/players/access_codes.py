"""Codes that stand in for an account: a transfer code for a new device, and a recovery code."""

import hashlib
from datetime import timedelta

from django.conf import settings
from django.db import transaction

from games import clock
from games.codes import derived_code, parse_code, random_code, spaced
from games.models import AccessCode, Player
from games.players.roster import find_player
from games.refusals import Reason, Refused

TRANSFER_MINUTES = 10
_TRANSFER_CODES_KEPT = 3
_TRANSFER_LENGTH = 8
_RECOVERY_LENGTH = 16


@transaction.atomic
def issue_transfer_code(player: Player) -> str:
    """A new code that works once, within a few minutes.

    The last few codes stay valid, because reloading the page issues another.
    """
    code = random_code(_TRANSFER_LENGTH)
    expires_at = clock.now() + timedelta(minutes=TRANSFER_MINUTES)
    earlier = player.access_codes.filter(expires_at__isnull=False).order_by("-expires_at")
    for oldest in earlier[_TRANSFER_CODES_KEPT - 1 :]:
        oldest.delete()
    AccessCode.objects.create(digest=_digest(code), player=player, expires_at=expires_at)
    return spaced(code, 4)


def recovery_code(player: Player) -> str:
    """The player's recovery code.

    Only its digest is stored. It can be shown again because it is derived from the site's secret.
    """
    codes = [
        derived_code("recovery", f"{player.id} {player.recovery_serial}", _RECOVERY_LENGTH, secret)
        for secret in (settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS)
    ]
    issued = set(player.access_codes.values_list("digest", flat=True))
    code = next((code for code in codes if _digest(code) in issued), codes[0])
    AccessCode.objects.get_or_create(digest=_digest(code), player=player)
    return spaced(code, 4)


@transaction.atomic
def replace_recovery_code(player: Player, serial: int) -> str:
    """Replaces the code with that serial, so that asking twice replaces it once."""
    if Player.objects.filter(id=player.id, recovery_serial=serial).update(
        recovery_serial=serial + 1
    ):
        player.access_codes.filter(expires_at__isnull=True).delete()
    player.refresh_from_db()
    return recovery_code(player)


def redeem(typed: str) -> Player:
    """The player that a code belongs to. A transfer code is used up."""
    code = parse_code(typed, _TRANSFER_LENGTH, _RECOVERY_LENGTH)
    if code is None:
        raise Refused(
            Reason.BAD_CODE,
            "A transfer code has %(transfer)s characters and a recovery code %(recovery)s, "
            "with no vowels, 0 or 1. Check it and try again.",
            transfer=_TRANSFER_LENGTH,
            recovery=_RECOVERY_LENGTH,
        )
    found = AccessCode.objects.filter(digest=_digest(code)).first()
    if found and found.expires_at:
        was_unused = found.delete()[0]
        if not was_unused or found.expires_at <= clock.now():
            found = None
    if player := found and find_player(found.player_id):
        return player
    if len(code) == _TRANSFER_LENGTH:
        raise Refused(
            Reason.BAD_CODE,
            "That transfer code is mistyped, used or expired. Make a new one and try again.",
        )
    raise Refused(Reason.BAD_CODE, "That recovery code is mistyped or has been replaced.")


def _digest(code: str) -> str:
    return hashlib.sha256(code.encode()).hexdigest()
