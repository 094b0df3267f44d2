"""Deletes from SQL what nobody can come back for."""

from datetime import timedelta

from django.conf import settings

from games import clock
from games.models import AccessCode, Player, Result

OWNERLESS_RESULT_DAYS = 30
_PLAYERS_AT_A_TIME = 1000


def prune() -> None:
    now = clock.now()
    AccessCode.objects.filter(expires_at__lt=now).delete()
    too_old = now - timedelta(days=OWNERLESS_RESULT_DAYS)
    Result.objects.filter(player=None, started_at__lt=too_old).delete()
    # Their cookie has expired, and they have no recovery code, group or place on a board.
    cookie_expired = (now - timedelta(seconds=settings.SESSION_COOKIE_AGE)).date()
    unreachable = (
        Player.objects.filter(last_seen__lt=cookie_expired, merged_into=None)
        .filter(access_codes=None, memberships=None)
        .exclude(results__ranked=True)
        .values_list("id", flat=True)
    )
    Player.objects.filter(id__in=list(unreachable[:_PLAYERS_AT_A_TIME])).delete()
