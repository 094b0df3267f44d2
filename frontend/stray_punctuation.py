"""Leads a link to its page when a chat app took the punctuation after it for part of it."""

import re
from urllib.parse import parse_qsl

from django.http import HttpRequest
from django.urls import Resolver404, resolve, reverse

_THROUGH_LAST_LETTER_OR_DIGIT = re.compile(r".*[^\W_]", re.DOTALL)


def link_meant(request: HttpRequest) -> str | None:
    """The link without its trailing punctuation, if it had some and is then one of our pages."""
    path = _trimmed(request.path_info) or "/"
    query = parse_qsl(request.META.get("QUERY_STRING", ""), keep_blank_values=True)
    trimmed_query = [(name, _trimmed(value) or value) for name, value in query]
    if (path, trimmed_query) == (request.path_info, query):
        return None
    try:
        page = resolve(path, "frontend.urls")
    except Resolver404:
        return None
    # Built from the route and not from what was asked for, so it cannot lead to another site.
    return reverse(page.view_name, kwargs=page.kwargs, query=trimmed_query)


def _trimmed(text: str) -> str:
    kept = _THROUGH_LAST_LETTER_OR_DIGIT.match(text)
    return kept[0] if kept else ""
