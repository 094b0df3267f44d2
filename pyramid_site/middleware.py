"""Checks a request's host and link, and gives every response its policies."""

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect

from frontend.content_policy import POLICY, UNFRAMED_POLICY
from frontend.errors import refuse
from frontend.stray_punctuation import link_meant
from games.refusals import Refused
from games.web.requests import refusal_response
from games.web.wording import words
from games.web.wrong_address import wrong_host
from pyramid_site.on_loop import OnLoop

# Probes and scrapers come by the machine's own address, whatever the site is called.
_FOR_ANY_HOST = ("/healthz", "/metrics")


class Guard(OnLoop):
    async def __call__(self, request: HttpRequest) -> HttpResponseBase:
        try:
            if request.path not in _FOR_ANY_HOST:
                request.get_host()
        except DisallowedHost:
            return _refuse_host(request)
        # Reading the body caches it. Otherwise the CSRF check would use up a multipart one.
        request.body  # noqa: B018
        response = await self.respond(request)
        can_be_framed = getattr(response, "xframe_options_exempt", False)
        response.setdefault("Content-Security-Policy", POLICY if can_be_framed else UNFRAMED_POLICY)
        response.setdefault("Cache-Control", "no-store")
        if isinstance(response, HttpResponse):  # With no length, it would be sent in chunks.
            response.setdefault("Content-Length", str(len(response.content)))
        return response


class TrimLinks(OnLoop):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        meant = link_meant(request) if request.method in ("GET", "HEAD") else None
        return HttpResponseRedirect(meant) if meant else None


class Refusals(OnLoop):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return refuse(request, error) if isinstance(error, Refused) else None


def _refuse_host(request: HttpRequest) -> HttpResponse:
    refusal = wrong_host(request.headers.get("Host", ""))
    if request.path.startswith("/api/"):
        return refusal_response(refusal)
    headers = {"Content-Type": "text/plain; charset=utf-8", "X-Content-Type-Options": "nosniff"}
    return HttpResponse(f"{words(refusal.phrase)}\n", status=400, headers=headers)
