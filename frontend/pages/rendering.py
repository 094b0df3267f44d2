"""What the pages' views share: rendering, redirects, doing without SQL, and a table's rules."""

import asyncio
import io
from collections.abc import Awaitable, Mapping
from contextlib import suppress
from dataclasses import asdict
from typing import TypeVar

import segno
from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from frontend import club, preferences
from games.deals import dailies
from games.engine.position import Position
from games.engine.pyramid import ROW_OF
from games.engine.rules import RULE_SETS, RuleSet
from games.models import Kind, Player
from games.play.terms import Terms
from games.players.sessions import find_visitor, visitor
from games.refusals import Reason, Refused
from games.web.languages import preview_language
from games.web.links import public_url
from games.web.wording import words

T = TypeVar("T")

_PROMPT_SECONDS = 0.4
_FEWEST_ROWS = 4  # Or the pyramid would be narrower than the piles under it.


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


def title_of(terms: Terms) -> str:
    if terms.stage:
        return _("Stage %(number)s") % {"number": terms.stage}
    if terms.day is None:
        return words(RULE_SETS[terms.rules].name)
    number = {"number": dailies.number_of(terms.day)}
    if terms.kind is Kind.DAILY:
        return _("Daily #%(number)s") % number
    return _("Daily #%(number)s, unranked") % number


def table_rules(rules: RuleSet) -> dict[str, object]:
    """What the browser needs to lay out and play a game."""
    return {
        "id": rules.id,
        "name": words(rules.name),
        "passes": rules.passes,
        "draw": rules.draw,
        "openStock": rules.open_stock,
        "mustRemoveAll": rules.must_remove_all,
        "undoMemory": rules.undo_memory,
        "earlyStuck": rules.early_stuck.name.lower(),
        "scoring": asdict(rules.scoring),
    }


def rules_of(terms: Terms) -> dict[str, object]:
    return table_rules(RULE_SETS[terms.rules]) | rows_of(terms.endgame)


def rows_of(endgame: tuple[int, ...]) -> dict[str, object]:
    """An endgame has fewer rows, which leaves room for larger cards."""
    if not endgame:
        return {}
    return {"rows": max(_FEWEST_ROWS, ROW_OF[Position(*endgame).pyramid.bit_length() - 1] + 1)}


def qr_svg(url: str) -> bytes:
    drawing = io.BytesIO()
    segno.make(url, micro=False).save(drawing, "svg", xmldecl=False, omitsize=True, light="#fff")
    return drawing.getvalue()
