"""Refusals and errors: JSON for the API, and for a person a page that says what to do next."""

from collections.abc import Mapping

from django.contrib.sessions.backends.db import SessionStore as StoredSession
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from frontend.pages import embed
from games.players.cookies import open_session
from games.refusals import Reason, Refused
from games.runtime import metrics
from games.web.requests import json_response, refusal_response, status_of
from games.web.wording import words
from games.web.wrong_address import foreign_origin

_HEADINGS = {
    Reason.NOT_FOUND: gettext_lazy("Nothing here but sand"),
    Reason.FORBIDDEN: gettext_lazy("That is not yours to open"),
    Reason.WITHHELD: gettext_lazy("No spoilers yet"),
    Reason.NOT_OVER: gettext_lazy("Not yet"),
    Reason.RATE_LIMITED: gettext_lazy("Slow down a little"),
    Reason.BUSY: gettext_lazy("Back in a moment"),
    Reason.UNAVAILABLE: gettext_lazy("Back in a moment"),
}


def refuse(request: HttpRequest, refusal: Refused) -> HttpResponse:
    if _wants_json(request):
        return refusal_response(refusal)
    metrics.REFUSALS.labels(refusal.reason).inc()
    heading = _HEADINGS.get(refusal.reason) or _("That did not work")
    context = {"heading": heading, "message": words(refusal.phrase), "reason": refusal.reason}
    return _error_page(request, context, status_of(refusal.reason))


def bad_request(request: HttpRequest, exception: BadRequest) -> HttpResponse:
    return refuse(request, Refused(Reason.MALFORMED, "The server could not read that request."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, Refused(Reason.NOT_FOUND, "There is nothing at this address."))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    refusal = foreign_origin(request) or Refused(
        Reason.FORBIDDEN,
        "The request had no valid CSRF token. Allow cookies for this site, reload and try again.",
    )
    return refuse(request, refusal)


def server_error(request: HttpRequest) -> HttpResponse:
    message = _("Something went wrong on the server. Every move that it answered is safe.")
    if _wants_json(request):
        return json_response({"error": "server_error", "message": message}, 500)
    return _error_page(request, {"heading": _("Our fault"), "message": message}, 500)


def _error_page(request: HttpRequest, context: Mapping[str, object], status: int) -> HttpResponse:
    if isinstance(getattr(request, "session", None), StoredSession):
        # An admin's session is in SQL, which this thread may not use. So use the player's session.
        request.session = open_session(request.COOKIES)[1]
    if request.path == reverse("embed"):
        return embed.error_page(request, context, status)
    return render(request, "error.html", context, status=status)


def _wants_json(request: HttpRequest) -> bool:
    return request.path.startswith("/api/") or request.path == "/healthz"
