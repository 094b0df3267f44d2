"""Chooses a language where Django's middleware cannot: from raw headers, and for shared links."""

from collections.abc import Mapping

from django.conf import settings
from django.http import HttpRequest, parse_cookie
from django.utils.translation import get_language, get_language_from_request

SOURCE_LANGUAGE = "en"
_IN_LINK = "lang"


def present_language() -> str:
    return get_language() or SOURCE_LANGUAGE


def language_in(headers: Mapping[bytes, bytes]) -> str:
    request = HttpRequest()
    request.COOKIES = parse_cookie(headers.get(b"cookie", b"").decode("latin-1"))
    request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get(b"accept-language", b"").decode("latin-1")
    return get_language_from_request(request)


def language_query() -> dict[str, str]:
    """A chat app fetches a link's preview itself, so the link names its sender's language."""
    return {} if present_language() == SOURCE_LANGUAGE else {_IN_LINK: present_language()}


def preview_language(request: HttpRequest) -> str:
    named = request.GET.get(_IN_LINK, "")
    return named if named in dict(settings.LANGUAGES) else present_language()
