"""Template tags that draw: icons, cards, emblems, medals, badges and a daily's passes."""

from datetime import date
from functools import cache, lru_cache

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from frontend.assets import static_url
from frontend.labels import LABELS
from frontend.sharing import ROW_WIDTHS, Passes
from games.engine.cards import card_label

register = template.Library()

_ICONS = {
    "undo": "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
    "hint": "M9 21h6M9 17v-2a6.5 6.5 0 1 1 6 0v2z",
    "coach": "M2 12q10-12 20 0q-10 12-20 0M12 9.5a2.5 2.5 0 1 0 .01 0",
    "restart": "M5 5v14M19 5v14L9 12z",
    "new": "M6 3h12v18H6zM12 9v6M9 12h6",
    "finish": "M6 21V4h13l-3 4 3 4H6",
    "menu": "M4 7h16M4 12h16M4 17h16",
    "pause": "M9 6v12M15 6v12",
    "close": "m6 6 12 12M18 6 6 18",
    "rename": "m5 19 1-4L16 5l3 3L9 18z",
    "globe": "M12 3a9 9 0 1 0 .01 0M3 12h18M12 3q-8 9 0 18q8-9 0-18",
    "back": "m15 5-7 7 7 7",
    "forward": "m9 5 7 7-7 7",
}
_POINTING = ("back", "forward", "undo", "restart")  # Mirrored in a right-to-left language.
# These share no factor, so that tags reach every combination. ui/emblem.js has the same figures.
_HUES, _FIELDS, _SIGNS = 11, 5, 17


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    svg = '<svg class="icon{}" viewBox="0 0 24 24" aria-hidden="true"><path d="{}"/></svg>'
    return format_html(svg, " pointing" if name in _POINTING else "", _ICONS[name])


@register.simple_tag
@cache
def cards(text: str) -> SafeString:
    """`7h` is playable, `7h-` is covered and `##` is face down."""
    return format_html_join("", "{}", ((_face(word),) for word in text.split()))


@register.simple_tag
@lru_cache(maxsize=2000)
def emblem(tag: str, pace: str | None = None) -> SafeString:
    """An emblem comes from the tag, so it outlasts a change of name and needs no moderating."""
    number = int(tag or "0", 36)
    return format_html(
        '<svg class="emblem {0}" viewBox="-16 -16 32 32" aria-hidden="true">'
        '<use href="{1}#field{2}"/><use href="{1}#{3}"/></svg>',
        pace or (tag and f"hue-{number % _HUES}"),
        static_url("img/emblems.svg"),
        number % _FIELDS,
        f"sign{number % _SIGNS}" if tag else pace or "nobody",
    )


@register.simple_tag
def medal(metal: str) -> SafeString:
    return format_html(
        '<svg class="medal" viewBox="-12 -16 24 32" role="img" aria-label="{}">'
        '<use href="{}#{}"/></svg>',
        LABELS[metal],
        static_url("img/emblems.svg"),
        metal,
    )


@register.simple_tag
def badge(month: date, earned: bool = True) -> SafeString:
    """Screen readers skip the picture, so put its month in words beside it."""
    return format_html(
        '<svg class="month-badge{}" viewBox="-50 -50 100 100" aria-hidden="true">'
        '<use href="{}#month{}"/></svg>',
        "" if earned else " unearned",
        static_url("img/badges.svg"),
        month.month,
    )


@register.simple_tag
def passes_picture(passes: Passes) -> SafeString:
    """The same pyramid of passes that a share's text draws in emoji."""
    rows = (
        (number, -5 * width, 10 * row + 5, 10 * width)
        for row, (number, width) in enumerate(zip(passes, ROW_WIDTHS, strict=True))
    )
    emptied = ", ".join(str(number) for number in reversed(passes) if number)
    label = _("The pass in which each row went, from the bottom: %(passes)s") % {"passes": emptied}
    return format_html(
        '<svg class="passes" viewBox="-40 -5 80 80" role="img" aria-label="{}">{}</svg>',
        label if emptied else _("No row was emptied"),
        format_html_join("", '<path class="pass-{}" d="M{} {}h{}"/>', rows),
    )


def _face(word: str) -> SafeString:
    if word == "##":
        return format_html('<span class="face {}"></span>', "back")
    card = word[:2]
    return format_html(
        '<span class="face suit-{}{}" data-index="{}">'
        '<svg viewBox="0 0 400 560"><use href="{}#{}"/></svg></span>',
        card[1],
        " covered" if word.endswith("-") else "",
        card_label(card),
        static_url("img/deck.svg"),
        card,
    )
