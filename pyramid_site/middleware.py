"""Checks a request's host, and gives every response its policies."""

from collections.abc import Callable

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse

from frontend.content_policy import POLICY, UNFRAMED_POLICY
from games.web.requests import refusal_response
from games.web.wording import words
from games.web.wrong_address import wrong_host

_Handler = Callable[[HttpRequest], HttpResponse]

# Probes and scrapers come by the machine's own address, whatever the site is called.
_FOR_ANY_HOST = ("/healthz", "/metrics")


def guard(get_response: _Handler) -> _Handler:
    def handle(request: HttpRequest) -> HttpResponse:
        try:
            if request.path not in _FOR_ANY_HOST:
                request.get_host()
        except DisallowedHost:
            return _refuse_host(request)
        request.body  # noqa: B018 (Kept now, or the CSRF check would use up a multipart one.)
        response = get_response(request)
        can_be_framed = getattr(response, "xframe_options_exempt", False)
        response.setdefault("Content-Security-Policy", POLICY if can_be_framed else UNFRAMED_POLICY)
        response.setdefault("Cache-Control", "no-store")
        return response

    return handle


def _refuse_host(request: HttpRequest) -> HttpResponse:
    refusal = wrong_host(request.headers.get("Host", ""))
    if request.path.startswith("/api/"):
        return refusal_response(refusal)
    headers = {"Content-Type": "text/plain; charset=utf-8", "X-Content-Type-Options": "nosniff"}
    return HttpResponse(f"{words(refusal.phrase)}\n", status=400, headers=headers)
