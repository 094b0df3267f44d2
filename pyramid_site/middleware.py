"""Checks a request's host, and gives every response its policies."""

from collections.abc import Callable

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

_Handler = Callable[[HttpRequest], HttpResponse]

# Probes and scrapers come by the machine's own address, whatever the site is called.
_FOR_ANY_HOST = ("/healthz", "/metrics")
_POLICY = (
    "default-src 'self'; img-src 'self' data:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'"
)


def guard(get_response: _Handler) -> _Handler:
    def handle(request: HttpRequest) -> HttpResponse:
        try:
            if request.path not in _FOR_ANY_HOST:
                request.get_host()
        except DisallowedHost:
            text = _(
                "This site is not served under that name. "
                "Its operator can set PYRAMID_SITE_URL to it."
            )
            return HttpResponse(f"{text}\n", content_type="text/plain; charset=utf-8", status=400)
        request.body  # noqa: B018 (Kept now, or the CSRF check would use up a multipart one.)
        response = get_response(request)
        can_be_framed = getattr(response, "xframe_options_exempt", False)
        framing = "" if can_be_framed else "; frame-ancestors 'none'"
        response["Content-Security-Policy"] = _POLICY + framing
        response.setdefault("Cache-Control", "no-store")
        return response

    return handle
