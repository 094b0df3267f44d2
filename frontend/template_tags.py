"""Tags and filters that every template has."""

from datetime import date, datetime
from functools import cache

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from frontend.assets import imports_of, static_url
from frontend.labels import LABELS
from games import clock
from games.players.names import is_made_up
from games.web.wording import number_text, text_of

register = template.Library()
register.filter("duration", clock.duration_text)
register.filter("thousands", number_text)
register.filter(is_made_up)
register.filter("words", text_of)
register.simple_tag(static_url, name="static")


@register.simple_tag
@cache
def module(name: str) -> SafeString:
    """A page's script, with its imports fetched at once and not one round trip after another."""
    imports = ((static_url(path),) for path in sorted(imports_of(name)))
    preloads = format_html_join("", '<link rel="modulepreload" href="{}">', imports)
    return format_html('<script type="module" src="{}"></script>{}', static_url(name), preloads)


@register.simple_tag
@cache
def prefetch_module(name: str) -> SafeString:
    """The script of the page that is likely to come next, with its imports."""
    urls = ((static_url(path),) for path in sorted({name, *imports_of(name)}))
    return format_html_join("", '<link rel="prefetch" href="{}">', urls)


@register.filter
def label(value: str) -> str:
    return str(LABELS[value])


@register.filter
def local_date(moment: datetime) -> date:
    return moment.astimezone(clock.calendar().zone).date()
