"""What the site calls itself and shows as its own: the operator's choice, or else the game's."""

from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from frontend.assets import static_url
from frontend.logo import LARGE_PIXELS, PNG, SVG, site_logo


class Icon(NamedTuple):
    """An icon, with the fields that a web app manifest gives it."""

    src: str
    sizes: str
    type: str


def name() -> str:
    return settings.SITE_NAME or _("Pyramid Solitaire")


def short_name() -> str:
    return settings.SITE_NAME or _("Pyramid")


def icons() -> list[Icon]:
    """The small icon and the large one: the operator's logo, or else the game's own."""
    if logo := site_logo():
        return [Icon(reverse("logo", args=[it.name]), it.sizes, it.media_type) for it in logo]
    return [Icon(static_url("img/icon.svg"), "any", SVG), _own_large_icon()]


def preview_image() -> str:
    return _logo_as_png() or static_url("img/preview.png")


def context(request: HttpRequest) -> dict[str, object]:
    png = _logo_as_png()
    club = {
        # The template calls these, as a link's preview can be in another language than its page.
        "name": name,
        "short_name": short_name,
        "welcome": settings.WELCOME,
        "contact": settings.CONTACT.removeprefix("mailto:"),
        "icon": icons()[0].src,
        "touch_icon": png or _own_large_icon().src,
        "previews_logo": bool(png),
    }
    return {"club": club}


def _own_large_icon() -> Icon:
    return Icon(static_url("img/icon-512.png"), f"{LARGE_PIXELS}x{LARGE_PIXELS}", PNG)


def _logo_as_png() -> str | None:
    """For link previews and an iPhone's home screen, which take no SVG."""
    large = icons()[1]
    return large.src if site_logo() and large.type == PNG else None
