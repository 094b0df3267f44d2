"""Reads what makes the site a club's own: its words and its time zone."""

import difflib
import re
import unicodedata
from datetime import UTC, tzinfo
from zoneinfo import ZoneInfo, available_timezones

from pyramid_site.environment import StartupError, text

# A shell or compose takes plain quotes off, but `docker run --env-file` does not.
_QUOTED = re.compile(r"\"([^\"]*)\"|'((?:[^']|\b'\b)*)'|“([^“”]*)”|‘([^‘]*)’")
_OFFSET = re.compile(r"(utc|gmt)?_?[+\-−]?_?\d[\d:.]*")
_NOT_PLACES = {"localtime", "Factory"}


def line(name: str, *, longest: int) -> str:
    value = " ".join(_unquoted(text(name)).split())
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in value):
        raise StartupError(f"{name} must be UTF-8 text, with no control characters.")
    if len(value) > longest:
        raise StartupError(f"{name} can have {longest} characters, and has {len(value)}.")
    return value


def time_zone() -> tzinfo:
    typed = line("PYRAMID_TIME_ZONE", longest=64)
    wanted = typed.lower().replace(" ", "_")
    if wanted in ("", "utc"):
        return UTC
    zones = {zone.lower(): zone for zone in sorted(available_timezones() - _NOT_PLACES)}
    if wanted in zones:
        return ZoneInfo(zones[wanted])
    if _OFFSET.fullmatch(wanted):
        raise StartupError(
            f'PYRAMID_TIME_ZONE must name a place, such as Europe/Berlin: "{typed}" is an offset, '
            "which says nothing of summer time."
        )
    by_city = {key.rpartition("/")[2]: zone for key, zone in zones.items()}
    close = difflib.get_close_matches(wanted.rpartition("/")[2], by_city, 1, cutoff=0.8)
    advice = f"Did you mean {by_city[close[0]]}?" if close else "Write it like Europe/Berlin."
    raise StartupError(f'PYRAMID_TIME_ZONE: there is no zone named "{typed}". {advice}')


def _unquoted(value: str) -> str:
    quoted = _QUOTED.fullmatch(value)
    return "".join(quoted.groups("")) if quoted else value
