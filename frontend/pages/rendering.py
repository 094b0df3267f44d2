"""What every page's view needs: the shared context, redirects, form fields and QR codes."""

import io
from collections.abc import Awaitable
from typing import TypeVar

import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import get_token
from django.shortcuts import render

from frontend.assets import static_url
from games.engine.rules import RuleSet
from games.models import Player
from games.players.sessions import visitor
from games.refusals import Reason, Refused
from games.web.links import public_url

T = TypeVar("T")


def page(
    request: HttpRequest, template: str, player: Player | None, status: int = 200, **context: object
) -> HttpResponse:
    if settings.CSRF_COOKIE_NAME not in request.COOKIES:
        get_token(request)  # Sets the cookie that the page's script sends back with each POST.
    shared = {"player": player, "preview_image": public_url(request, static_url("img/preview.png"))}
    return render(request, template, shared | context, status=status)


def see(path: str) -> HttpResponse:
    return HttpResponseRedirect(path, status=303)


def field(request: HttpRequest, name: str) -> str:
    return request.POST.get(name, "").replace("\0", "\ufffd")


async def if_available(work: Awaitable[T]) -> T | None:
    """For what a page can do without while a database is away."""
    try:
        return await work
    except Refused as refusal:
        if refusal.reason is Reason.UNAVAILABLE:
            return None
        raise


async def known_player(request: HttpRequest) -> Player:
    if player := await visitor(request):
        return player
    raise Refused(Reason.NOT_FOUND, "There is no player on this device yet. Play a game first.")


def table_rules(rules: RuleSet) -> dict[str, object]:
    """What the browser needs to lay out and predict a game."""
    return {
        "id": rules.id,
        "name": rules.name,
        "passes": rules.passes,
        "draw": rules.draw,
        "openStock": rules.open_stock,
        "undoMemory": rules.undo_memory,
        "rowBonuses": rules.scoring.rows,
    }


def qr_svg(url: str) -> bytes:
    drawing = io.BytesIO()
    segno.make(url, micro=False).save(drawing, "svg", xmldecl=False, omitsize=True, light="#fff")
    return drawing.getvalue()
