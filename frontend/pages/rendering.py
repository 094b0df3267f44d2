"""What the pages' views share: rendering, redirects, and doing without SQL."""

import asyncio
import io
from collections.abc import Awaitable, Mapping
from contextlib import suppress
from typing import TypeVar

import segno
from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.urls import reverse

from frontend import club, preferences
from games.models import Player
from games.players.sessions import find_visitor, visitor
from games.refusals import Reason, Refused
from games.web.languages import preview_language
from games.web.links import public_url

T = TypeVar("T")

_PROMPT_SECONDS = 0.4


def page(
    request: HttpRequest, template: str, status: int = 200, /, **context: object
) -> HttpResponse:
    if settings.CSRF_COOKIE_NAME not in request.COOKIES:
        get_token(request)  # Sets the cookie that the page's script sends back with each POST.
    shared = {
        "preview_image": public_url(request, club.preview_image()),
        "preview_url": public_url(request, request.get_full_path()),
        "preview_language": preview_language(request),
    }
    response = render(request, template, shared | context, status=status)
    preferences.renew(request, response)
    return response


async def plain_page(
    request: HttpRequest, template: str, status: int = 200, /, **context: object
) -> HttpResponse:
    """A page that shows nothing from SQL. Like any visit, it renews the player's cookie."""
    await if_available(visitor(request))
    return page(request, template, status, **context)


def see(
    route: str,
    *arguments: object,
    query: Mapping[str, str] | None = None,
    fragment: str | None = None,
) -> HttpResponse:
    """Redirects to a named route, with 303 See Other."""
    path = reverse(route, args=arguments, query=query, fragment=fragment)
    return HttpResponseRedirect(path, status=303)


async def if_available(work: Awaitable[T]) -> T | None:
    """Gives None if a store is away. For the parts that a page can do without."""
    try:
        return await work
    except Refused as refusal:
        if refusal.reason is Reason.UNAVAILABLE:
            return None
        raise


async def if_prompt(work: Awaitable[T]) -> T | None:
    """Also gives None if PostgreSQL is slow, so that a game or race in progress loads anyway."""
    with suppress(TimeoutError):
        async with asyncio.timeout(_PROMPT_SECONDS if connection.vendor == "postgresql" else None):
            return await if_available(work)
    return None


def known_player(request: HttpRequest) -> Player:
    """Uses SQL."""
    if player := find_visitor(request):
        return player
    raise Refused(Reason.NOT_FOUND, "There is no player on this device yet. Play a game first.")


def qr_svg(url: str) -> bytes:
    drawing = io.BytesIO()
    segno.make(url, micro=False).save(drawing, "svg", xmldecl=False, omitsize=True, light="#fff")
    return drawing.getvalue()
