"""Tags and filters that every template has."""

from datetime import date, datetime
from functools import cache

import orjson
from django import template
from django.conf import settings
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from frontend.assets import static_url
from frontend.joining import downloads_for
from frontend.labels import LABELS
from frontend.script_words import words_by_key, words_by_number
from frontend.storage import is_serving_collected
from games import clock
from games.players.made_up_names import is_made_up
from games.web.wording import duration_words, number_text, text_of

register = template.Library()
register.filter("duration", duration_words)
register.filter("thousands", number_text)
register.filter(is_made_up)
register.filter("words", text_of)
register.simple_tag(static_url, name="static")


@register.simple_tag
def module(name: str) -> SafeString:
    """A page's script and its words. Its imports are fetched at once, not one after another."""
    return _module(name, get_language())


@cache
def _module(name: str, language: str) -> SafeString:
    imports = ((static_url(path),) for path in downloads_for(name)[:-1])
    preloads = format_html_join("", '<link rel="modulepreload" href="{}">', imports)
    script = format_html('<script type="module" src="{}"></script>{}', static_url(name), preloads)
    words = (words_by_number if is_serving_collected() else words_by_key)(name, language)
    # Not `json_script`, which takes six bytes for every letter outside ASCII.
    text = orjson.dumps(words).decode().replace("<", "\\u003c")
    return script + SafeString(f'<script type="application/json" class="words">{text}</script>')


@register.simple_tag
@cache
def prefetch_module(name: str) -> SafeString:
    """The script of the page that is likely to come next, with its imports."""
    urls = ((static_url(path),) for path in downloads_for(name))
    return format_html_join("", '<link rel="prefetch" href="{}">', urls)


@register.simple_tag
def language_names() -> list[tuple[str, str]]:
    """Each language's name in that language. Django's own tag would translate the names."""
    return list(settings.LANGUAGES)


@register.filter
def label(value: str) -> str:
    return str(LABELS[value])


@register.filter
def local_date(moment: datetime) -> date:
    return moment.astimezone(clock.calendar().zone).date()
