"""The one page that other sites may frame, and the snippet that frames it."""

from collections.abc import Mapping

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import escape
from django.views.decorators.clickjacking import xframe_options_exempt

from frontend import club, preferences
from frontend.forms import DealForm
from frontend.pages.rendering import plain_page
from frontend.pages.table_terms import table_rules
from games.web.links import public_link
from games.web.requests import allow
from games.web.wording import words

_TEMPORARY_STATUSES = (429, 500, 503)


@xframe_options_exempt
@allow("GET")
async def embed(request: HttpRequest) -> HttpResponse:
    """The framed table. It needs no cookie and sets none, as browsers often deny them to frames."""
    chosen = DealForm(request.GET).require_valid()
    context = {
        "title": words(chosen["rules"].name),
        "kind": "embed",
        "is_framed": True,
        "setup": {"rules": table_rules(chosen["rules"]), "difficulty": chosen["difficulty"]},
        "can_pause": True,
        "preferences": _preferences(request),
    }
    return render(request, "embed.html", context)


@xframe_options_exempt
def error_page(request: HttpRequest, context: Mapping[str, object], status: int) -> HttpResponse:
    """An error page that can be framed, to be shown in place of the table."""
    is_passing = status in _TEMPORARY_STATUSES
    framed = {"preferences": _preferences(request), "is_passing": is_passing, "is_framed": True}
    return render(request, "embed_error.html", {**context, **framed}, status=status)


def _preferences(request: HttpRequest) -> dict[str, str]:
    chosen, theme = preferences.chosen(request), request.GET.get("theme", "")
    return chosen | {"theme": theme} if theme in preferences.CHOICES["theme"] else chosen


@allow("GET")
async def snippet(request: HttpRequest) -> HttpResponse:
    url, title = public_link(request, "embed"), escape(club.name())
    markup = (
        f'<iframe src="{url}" title="{title}" loading="lazy" '
        'style="width: 100%; max-width: 900px; height: 600px; border: 0"></iframe>'
    )
    return await plain_page(request, "embedding.html", snippet=markup)
