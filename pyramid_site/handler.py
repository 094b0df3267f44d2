"""Django's ASGI handler, without a new thread and a dozen trips to it for every request.

Django cannot know that a middleware hook never blocks, so it runs each one on a thread. Ours never
do, as the session is a cookie. Admin, whose views are synchronous, keeps the stock handler.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from asgiref.sync import iscoroutinefunction
from django.contrib.auth.middleware import AuthenticationMiddleware
from django.contrib.messages.middleware import MessageMiddleware
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin

_FOR_ADMIN_ONLY = (AuthenticationMiddleware, MessageMiddleware)


class InlineHandler(ASGIHandler):
    def __init__(self) -> None:
        super().__init__()
        self._stock_handler = ASGIHandler()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["path"].startswith("/admin/"):
            await self._stock_handler(scope, receive, send)
            return
        # No request signals: they only tidy database connections, which `sql` does for itself.
        with await self.read_body(receive) as body:
            request, refusal = self.create_request(scope, body)
            response = await self.get_response_async(request) if request else refusal
            assert response is not None
            await self.send_response(response, send)

    def adapt_method_mode(
        self, is_async: bool, method: Callable[..., Any], *args: Any, **kwargs: Any
    ) -> Callable[..., Any]:
        """Django passes each link of the middleware chain, and each view hook, through here."""
        middleware = getattr(method, "__wrapped__", None)
        if isinstance(middleware, _FOR_ADMIN_ONLY):
            vars(middleware)["__acall__"] = middleware.get_response
        elif isinstance(middleware, MiddlewareMixin):
            vars(middleware)["__acall__"] = partial(_run_hooks, middleware)
        if is_async and not iscoroutinefunction(method):
            return partial(_call, method)
        return super().adapt_method_mode(is_async, method, *args, **kwargs)


async def _run_hooks(middleware: Any, request: HttpRequest) -> Any:
    response = None
    if hasattr(middleware, "process_request"):
        response = middleware.process_request(request)
    response = response or await middleware.get_response(request)
    if hasattr(middleware, "process_response"):
        response = middleware.process_response(request, response)
    return response


async def _call(hook: Callable[..., Any], *arguments: Any) -> Any:
    return hook(*arguments)
