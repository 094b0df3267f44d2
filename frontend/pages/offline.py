"""The service worker, and the server's side of the addresses that it answers."""

from functools import cache

import orjson
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import override

from frontend import club
from frontend.assets import SOURCE, running_order, source_of, static_url
from frontend.content_policy import UNFRAMED_POLICY
from frontend.joining import JOINED
from frontend.pages.rendering import see
from frontend.pages.stand_ins import stand_in_pages, stand_in_table
from frontend.storage import is_serving_collected
from games.web.languages import present_language
from games.web.requests import allow

_KEPT_ON_DEVICE = ("css/*.css", "js/**/*.js", "img/**/*.svg", "fonts/*.woff2", "deals.json")
_PAGE_HEADERS = {
    "Content-Type": "text/html; charset=utf-8",
    "Content-Security-Policy": UNFRAMED_POLICY,
}


@allow("GET")
async def service_worker(request: HttpRequest) -> HttpResponse:
    if not is_serving_collected():  # In development, a service worker would hide edits to files.
        raise Http404
    language = request.GET.get("language", "")
    script = _script(language if language in dict(settings.LANGUAGES) else present_language())
    headers = {"Cache-Control": "max-age=3600, private"}
    return HttpResponse(script, content_type="text/javascript; charset=utf-8", headers=headers)


@allow("GET")
async def table(request: HttpRequest, key: str) -> HttpResponse:
    """The offline table, for a hard reload, which bypasses the service worker."""
    return HttpResponse(_table(present_language()))


@allow("GET")
async def notice(request: HttpRequest) -> HttpResponse:
    """The service worker shows its offline notice here. If the server is reached, all is well."""
    return see("home")


@cache
def _script(language: str) -> str:
    with override(language):
        pages = stand_in_pages()
    release = {
        "name": settings.STATIC_URL,
        "files": _files(),
        "pages": pages,
        "headers": _PAGE_HEADERS,
    }
    # The program is included and not imported, as a browser would fetch an import afresh each time
    # it looks for an update.
    program = source_of("worker/service-worker.js")
    return f"const RELEASE = {orjson.dumps(release).decode()};\n{program}"


@cache
def _table(language: str) -> str:
    with override(language):
        return stand_in_table()


def _files() -> list[str]:
    found = (path for pattern in _KEPT_ON_DEVICE for path in SOURCE.glob(pattern))
    names = {path.relative_to(SOURCE).as_posix() for path in found}
    names -= set(running_order(JOINED)) - {JOINED}
    return sorted({*map(static_url, names), club.icons()[0].src})
