"""django-ninja, set to read, answer and refuse as docs/protocol.md says."""

from collections.abc import Callable, Coroutine
from typing import Any

import orjson
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.parser import Parser
from ninja.renderers import BaseRenderer

from games.refusals import Reason, Refused
from games.web.json_input import Fields, parse_object
from games.web.requests import refusal_response, wrong_method

_View = Callable[..., Coroutine[Any, Any, HttpResponse]]

_NOT_ALLOWED = 405


class _Parser(Parser):
    def parse_body(self, request: HttpRequest) -> Fields:
        return parse_object(request.body) if request.body.strip() else {}


class _Renderer(BaseRenderer):
    media_type = "application/json"

    def render(self, request: HttpRequest, data: Any, *, response_status: int) -> bytes:
        return orjson.dumps(data)


class Api(NinjaAPI):
    def __init__(self, **options: Any) -> None:
        super().__init__(
            parser=_Parser(), renderer=_Renderer(), openapi_url=None, docs_url=None, **options
        )
        for kind in (Refused, HttpError, ValidationError):
            self.add_exception_handler(kind, _refuse)

    def get_content_type(self) -> str:
        return _Renderer.media_type

    def routes(self, *, without_cookies: str) -> list[URLPattern]:
        """Its routes, behind Django's CSRF check unless they begin with `without_cookies`.

        ninja exempts every view, and checks CSRF only for a visitor who must be signed in already.
        Here the first POST is what makes the player.
        """
        routes = []
        for each in self.urls[0]:
            if isinstance(each, URLPattern) and (route := str(each.pattern)):
                view = _with_our_methods(each.callback)
                checked = csrf_exempt(view) if route.startswith(without_cookies) else view
                routes.append(path(route, checked, name=each.name))
        return routes


def _with_our_methods(view: _View) -> _View:
    async def serve(request: HttpRequest, **kwargs: str) -> HttpResponse:
        if request.method == "HEAD":  # The server leaves the body out.
            request.method = "GET"
        response = await view(request, **kwargs)
        if response.status_code != _NOT_ALLOWED:
            return response
        refusal = refusal_response(wrong_method(sorted(response["Allow"].split(", "))))
        refusal["Allow"] = response["Allow"]
        return refusal

    return serve


def _refuse(request: HttpRequest, error: Exception | type[Exception]) -> HttpResponse:
    # ninja wraps the parser's refusal in an error of its own. A `Body` raises its own refusals, so
    # any other validation error means that there was no body at all.
    for cause in (error, error.__cause__):
        if isinstance(cause, Refused):
            return refusal_response(cause)
    return refusal_response(Refused(Reason.MALFORMED, "Send a JSON object."))
