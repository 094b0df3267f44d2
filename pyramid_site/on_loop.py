"""Django's middleware, with its hooks called on the event loop.

Django sends each hook to a thread in case it blocks, which costs far more than the hook does.
None of these blocks: they read headers and cookies.
"""

# mypy: disable-error-code="misc, override"

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from asgiref.sync import markcoroutinefunction
from django.contrib.auth.middleware import AuthenticationMiddleware
from django.contrib.messages.middleware import MessageMiddleware
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.clickjacking import XFrameOptionsMiddleware
from django.middleware.csrf import CsrfViewMiddleware
from django.middleware.gzip import GZipMiddleware
from django.middleware.locale import LocaleMiddleware
from django.middleware.security import SecurityMiddleware
from django.utils.deprecation import MiddlewareMixin

ADMIN_PATH = "/admin/"

_MOST_BYTES_GZIPPED_ON_THE_LOOP = 32 * 1024
"""Compressing this much takes about a millisecond. Anything longer goes to a thread."""


class OnLoop(MiddlewareMixin):
    sync_capable = False

    def __init__(self, get_response: Callable[[HttpRequest], Awaitable[HttpResponseBase]]) -> None:
        super().__init__(get_response)
        self.respond = get_response
        markcoroutinefunction(self)

    async def __call__(self, request: HttpRequest) -> HttpResponseBase:
        before = getattr(self, "process_request", None)
        after = getattr(self, "process_response", None)
        response = (before and before(request)) or await self.respond(request)
        return after(request, response) if after else response


class Locale(OnLoop, LocaleMiddleware):
    pass


class Security(OnLoop, SecurityMiddleware):
    pass


class GZip(OnLoop, GZipMiddleware):
    async def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = await self.respond(request)
        if (
            isinstance(response, HttpResponse)
            and len(response.content) > _MOST_BYTES_GZIPPED_ON_THE_LOOP
        ):
            return await asyncio.to_thread(self.process_response, request, response)
        return self.process_response(request, response)


class Csrf(OnLoop, CsrfViewMiddleware):
    async def process_view(self, *arguments: Any) -> HttpResponseBase | None:
        return super().process_view(*arguments)


class _ForAdminOnly(OnLoop):
    """Only the admin has users and messages, and each puts its request in a reference cycle."""

    async def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if request.path.startswith(ADMIN_PATH):
            return await super().__call__(request)
        return await self.respond(request)


class Authentication(_ForAdminOnly, AuthenticationMiddleware):
    pass


class Messages(_ForAdminOnly, MessageMiddleware):
    pass


class FrameOptions(OnLoop, XFrameOptionsMiddleware):
    pass
