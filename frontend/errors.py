"""Refusals and errors: JSON for the API, and for a person a page that says what to do next."""

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from games.refusals import Reason, Refused
from games.runtime import metrics
from games.web.requests import json_response, refusal_response, status_of
from games.web.wording import words

_HEADINGS = {
    Reason.NOT_FOUND: "Nothing here but sand",
    Reason.FORBIDDEN: "That is not yours to open",
    Reason.WITHHELD: "No spoilers yet",
    Reason.NOT_OVER: "Not yet",
    Reason.RATE_LIMITED: "Slow down a little",
    Reason.BUSY: "Back in a moment",
    Reason.UNAVAILABLE: "Back in a moment",
}


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return refuse(request, error) if isinstance(error, Refused) else None


def refuse(request: HttpRequest, refusal: Refused) -> HttpResponse:
    metrics.REFUSALS.labels(refusal.reason).inc()
    if _wants_json(request):
        return refusal_response(refusal)
    heading = _HEADINGS.get(refusal.reason, "That did not work")
    context = {"heading": heading, "message": words(refusal.phrase), "reason": refusal.reason}
    return render(request, "error.html", context, status=status_of(refusal))


def bad_request(request: HttpRequest, exception: BadRequest) -> HttpResponse:
    return refuse(request, Refused(Reason.MALFORMED, "The server could not read that request."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, Refused(Reason.NOT_FOUND, "There is nothing at this address."))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = (
        "The request had no valid CSRF token. Allow cookies for this site, reload and try again."
    )
    return refuse(request, Refused(Reason.FORBIDDEN, message))


def server_error(request: HttpRequest) -> HttpResponse:
    message = "Something went wrong on the server. Every move that it answered is safe."
    if _wants_json(request):
        return json_response({"error": "server_error", "message": message}, 500)
    return render(request, "error.html", {"heading": "Our fault", "message": message}, status=500)


def _wants_json(request: HttpRequest) -> bool:
    return request.path.startswith("/api/") or request.path == "/healthz"
