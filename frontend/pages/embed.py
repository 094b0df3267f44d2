"""The one page that other sites may frame, and the snippet that frames it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.clickjacking import xframe_options_exempt

from frontend.pages.rendering import page, table_rules
from games.deals.shelf import parse_difficulty
from games.engine.rules import CLASSIC, parse_rules
from games.players.sessions import visitor
from games.web.links import public_url
from games.web.requests import allow


@xframe_options_exempt
@allow("GET")
async def embed(request: HttpRequest) -> HttpResponse:
    """Reads and sets no cookie."""
    rules = parse_rules(request.GET.get("rules", CLASSIC.id))
    difficulty = parse_difficulty(rules, request.GET.get("difficulty"))
    setup = {"rules": table_rules(rules), "difficulty": difficulty.value}
    context = {
        "title": rules.name,
        "kind": "embed",
        "setup": setup,
        "theme": request.GET.get("theme"),
    }
    return render(request, "embed.html", context)


@allow("GET")
async def snippet(request: HttpRequest) -> HttpResponse:
    markup = (
        f'<iframe src="{public_url(request, "/embed")}" title="Pyramid Solitaire" loading="lazy" '
        'style="width: 100%; max-width: 900px; height: 600px; border: 0"></iframe>'
    )
    return page(request, "embedding.html", await visitor(request), snippet=markup)
