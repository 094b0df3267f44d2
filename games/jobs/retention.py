"""Deletes from SQL what nobody can come back for."""

from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.models import Session

from games import clock
from games.models import AccessCode, Result
from games.players.personal_data import delete_unreachable_players

OWNERLESS_RESULT_DAYS = 30


def prune() -> None:
    now = clock.now()
    AccessCode.objects.filter(expires_at__lt=now).delete()
    Session.objects.filter(expire_date__lt=now).delete()  # Only admins have one there.
    too_old = now - timedelta(days=OWNERLESS_RESULT_DAYS)
    Result.objects.filter(player=None, started_at__lt=too_old).delete()
    delete_unreachable_players((now - timedelta(seconds=settings.SESSION_COOKIE_AGE)).date())
