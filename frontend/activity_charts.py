"""Lays out the admin's charts of recent activity."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from leaderboards.activity import Activity, recent_activity

_HEIGHT, _STEP = 60, 10
_TITLES = {
    "players": _("Players"),
    "returning": _("Returning players"),
    "games": _("Games"),
    "races": _("Races"),
}


class Bar(NamedTuple):
    activity: Activity
    value: int
    left: int
    height: int


class Chart(NamedTuple):
    title: str
    bars: list[Bar]
    most: int


def activity_context() -> dict[str, object]:
    """Uses SQL."""
    days = recent_activity()
    return {
        "days": days,
        "charts": [_chart(days, figure) for figure in _TITLES],
        "chart_size": f"{len(days) * _STEP} {_HEIGHT}",
    }


def _chart(days: list[Activity], figure: str) -> Chart:
    values = [getattr(day, figure) for day in days]
    most = max(values)
    bars = [
        Bar(day, value, place * _STEP, -(-value * _HEIGHT // (most or 1)))
        for place, (day, value) in enumerate(zip(days, values, strict=True))
    ]
    return Chart(str(_TITLES[figure]), bars, most)
