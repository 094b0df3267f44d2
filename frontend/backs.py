"""The card backs, and the stars or badges that unlock some of them.

The session lists those unlocked, so that a table can offer them with no query.
"""

from typing import TYPE_CHECKING, NamedTuple

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

if TYPE_CHECKING:
    from django_stubs_ext import StrPromise


class Back(NamedTuple):
    name: str
    label: "StrPromise"
    stars: int = 0
    badges: int = 0

    @property
    def is_free(self) -> bool:
        return not (self.stars or self.badges)


BACKS = (
    Back("sun", pgettext_lazy("a card back", "Sun")),
    Back("lotus", _("Lotus")),
    Back("river", _("River")),
    Back("scarab", _("Scarab")),
    Back("oasis", _("Oasis"), stars=15),
    Back("falcon", _("Falcon"), stars=100),
    Back("summit", _("Summit"), stars=250),
    Back("moon", _("Moon"), badges=1),
)


def unlock(request: HttpRequest, stars: int, badges: int) -> None:
    earned = [b.name for b in BACKS if stars >= b.stars and badges >= b.badges and not b.is_free]
    if earned != request.session.get("backs", []):
        request.session["backs"] = earned


def unlocked(request: HttpRequest) -> list[Back]:
    # A request that fails very early has no session.
    earned = getattr(request, "session", {}).get("backs", ())
    return [back for back in BACKS if back.is_free or back.name in earned]


def unlocked_between(stars_before: int, stars: int) -> Back | None:
    return next((back for back in BACKS if stars_before < back.stars <= stars), None)
