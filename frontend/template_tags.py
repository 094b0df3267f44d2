"""Tags and filters that every template has."""

from datetime import date, datetime
from functools import cache

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from frontend.assets import imports_of, static_url
from frontend.labels import LABELS
from games import clock
from games.engine.cards import KING, VALUE, rank_label
from games.players.names import is_made_up
from games.web.wording import number_text, text_of

register = template.Library()
register.filter("duration", clock.duration_text)
register.filter("thousands", number_text)
register.filter(is_made_up)
register.filter("words", text_of)
register.simple_tag(static_url, name="static")

_ICONS = {
    "undo": "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
    "hint": "M9 21h6M9 17v-2a6.5 6.5 0 1 1 6 0v2z",
    "coach": "M2 12q10-12 20 0q-10 12-20 0M12 9.5a2.5 2.5 0 1 0 .01 0",
    "restart": "M5 5v14M19 5v14L9 12z",
    "new": "M6 3h12v18H6zM12 9v6M9 12h6",
    "finish": "M6 21V4h13l-3 4 3 4H6",
    "menu": "M4 7h16M4 12h16M4 17h16",
    "close": "m6 6 12 12M18 6 6 18",
    "back": "m15 5-7 7 7 7",
    "forward": "m9 5 7 7-7 7",
}


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    svg = '<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="{}"/></svg>'
    return format_html(svg, _ICONS[name])


@register.simple_tag
@cache
def module(name: str) -> SafeString:
    """A page's script, with its imports fetched at once and not one round trip after another."""
    imports = ((static_url(path),) for path in sorted(imports_of(name)))
    preloads = format_html_join("", '<link rel="modulepreload" href="{}">', imports)
    return format_html('<script type="module" src="{}"></script>{}', static_url(name), preloads)


@register.simple_tag
@cache
def cards(text: str) -> SafeString:
    """Pictures of cards. `7h` is playable, `7h-` is covered and `##` is face down."""
    return format_html_join("", "{}", ((_face(word),) for word in text.split()))


@register.filter
def label(value: str) -> str:
    return str(LABELS[value])


@register.filter
def local_date(moment: datetime) -> date:
    return moment.astimezone(clock.calendar().zone).date()


def _face(word: str) -> SafeString:
    if word == "##":
        return format_html('<span class="face {}"></span>', "back")
    card, is_court = word[:2], VALUE[word[:2]] > KING - 3
    return format_html(
        '<span class="face suit-{} {} {}">'
        '<b data-text="{}"></b><i></i><span data-text="{}"></span></span>',
        card[1],
        f"court rank-{card[0]}" if is_court else "",
        "covered" if word.endswith("-") else "",
        rank_label(card),
        VALUE[card] if is_court else "",
    )
