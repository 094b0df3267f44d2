"""Keeps the site's changes of time zone in SQL, so that every worker has the same calendar."""

from functools import lru_cache
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import connection, transaction

from games import clock
from games.days import Calendar
from games.models import Player, ZoneChange
from games.phrases import Phrase, phrase


def read_calendar() -> Calendar:
    """Reads the calendar from SQL, and brings `clock.calendar()` up to date.

    That copy can be a minute old, which is good enough for showing a date. Whatever decides who may
    play or see a deal calls this instead.
    """
    with connection.cursor() as cursor:
        cursor.execute("SELECT since_ms, zone FROM games_zonechange ORDER BY id")
        calendar = _calendar_of(tuple(cursor.fetchall()))
    clock.follow(calendar)
    return calendar


def adopt_zone() -> Calendar:
    """Uses SQL. Makes PYRAMID_TIME_ZONE the site's zone from now on."""
    zone = str(settings.SITE_ZONE)
    if str(read_calendar().zone) != zone:
        with transaction.atomic():
            has_past = Player.objects.exists()
            if not has_past:
                ZoneChange.objects.all().delete()
            ZoneChange.objects.create(since_ms=clock.now_ms() if has_past else 0, zone=zone)
    return read_calendar()


def zone_in_words() -> Phrase:
    """The site's zone, worded to follow "midnight": "UTC" or "Los Angeles time"."""
    place = str(clock.calendar().zone).rpartition("/")[2].replace("_", " ")
    return phrase("UTC") if place == "UTC" else phrase("%(zone)s time", zone=place)


@lru_cache(maxsize=1)
def _calendar_of(changes: tuple[tuple[int, str], ...]) -> Calendar:
    return Calendar((since, ZoneInfo(zone)) for since, zone in changes)
