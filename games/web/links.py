"""Where a link for a friend should point."""

from collections.abc import Mapping
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from games.web.languages import language_query

_OWN_HOSTS = ("localhost", "127.0.0.1", "::1", "0.0.0.0")  # noqa: S104


def public_link(
    request: HttpRequest, route: str, *arguments: object, query: Mapping[str, str] | None = None
) -> str:
    return public_url(request, reverse(route, args=arguments, query=query))


def shared_link(request: HttpRequest, route: str, *arguments: object, **query: str) -> str:
    """A public link for sending in a chat. It names the sender's language, for its preview."""
    return public_link(request, route, *arguments, query=query | language_query())


def public_url(request: HttpRequest, path: str) -> str:
    """A link that works on another device, even when this one came in by localhost."""
    if settings.SITE_URL:
        return f"{settings.SITE_URL}{path}"
    here = urlsplit(request.build_absolute_uri(path))
    if settings.LAN_ADDRESS and here.hostname in _OWN_HOSTS:
        here = here._replace(netloc=f"{settings.LAN_ADDRESS}:{here.port or 80}")
    return here.geturl()
