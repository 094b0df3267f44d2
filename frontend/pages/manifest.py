"""The web app manifest, and the operator's logo that it lists."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.utils.translation import get_language

from frontend import club
from frontend.logo import site_logo
from games.web.requests import allow

_LOGO_POLICY = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:"


@allow("GET")
async def manifest(request: HttpRequest) -> HttpResponse:
    icons = [icon._asdict() for icon in dict.fromkeys(club.icons())]
    content = {
        "name": club.name(),
        "short_name": club.short_name(),
        "lang": get_language(),
        "start_url": reverse("home"),
        "display": "standalone",
        "background_color": "#1b1740",
        "theme_color": "#1b1740",
        "icons": icons,
    }
    return JsonResponse(
        content, content_type="application/manifest+json", headers={"Cache-Control": "max-age=3600"}
    )


@allow("GET")
async def logo(request: HttpRequest, name: str) -> HttpResponse:
    found = next((each for each in site_logo() or () if each.name == name), None)
    if found is None:
        raise Http404
    headers = {
        "Cache-Control": "max-age=31536000, public, immutable",
        # An SVG opened by itself is a page of this site, so nothing in it may run or load.
        "Content-Security-Policy": _LOGO_POLICY,
    }
    return HttpResponse(found.content, content_type=found.media_type, headers=headers)
