"""What the API's views and the pages share: methods, refusals and the game in the path."""

from collections.abc import Awaitable, Callable, Coroutine, Sequence
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import orjson
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from games.phrases import phrase
from games.play.loading import StoredGame
from games.play.ownership import load_own_game
from games.players.sessions import player_id_of
from games.refusals import Reason, Refused
from games.runtime import metrics
from games.web.wording import describe_refusal

P = ParamSpec("P")
R = TypeVar("R", bound=HttpResponseBase)

TOKEN_HEADER = "X-Game-Token"  # noqa: S105

_STATUS = {
    Reason.FORBIDDEN: 403,
    Reason.WITHHELD: 403,
    Reason.NOT_FOUND: 404,
    Reason.WRONG_METHOD: 405,
    Reason.TOO_LARGE: 413,
    Reason.RATE_LIMITED: 429,
    Reason.BUSY: 503,
    Reason.UNAVAILABLE: 503,
} | dict.fromkeys(
    (
        Reason.MALFORMED,
        Reason.UNREADABLE_MOVE,
        Reason.BAD_DECK,
        Reason.BAD_NAME,
        Reason.BAD_DATE,
        Reason.BAD_CODE,
        Reason.BAD_OPTION,
    ),
    400,
)
_CONFLICT = 409


def status_of(reason: Reason) -> int:
    return _STATUS.get(reason, _CONFLICT)


def allow(
    *methods: str,
) -> Callable[
    [Callable[Concatenate[HttpRequest, P], Awaitable[R]]],
    Callable[..., Coroutine[Any, Any, R]],
]:
    """Like Django's `require_http_methods`, but its refusal looks like every other."""
    allowed = {*methods, "HEAD"} if "GET" in methods else set(methods)

    def decorate(
        view: Callable[Concatenate[HttpRequest, P], Awaitable[R]],
    ) -> Callable[..., Coroutine[Any, Any, R]]:
        @wraps(view)
        async def checked(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> R:
            if request.method not in allowed:
                raise wrong_method(methods)
            return await view(request, *args, **kwargs)

        return checked

    return decorate


def wrong_method(methods: Sequence[str]) -> Refused:
    first, *second = methods
    choice = phrase("%(first)s or %(second)s", first=first, second=second[0]) if second else first
    return Refused(Reason.WRONG_METHOD, "This address takes %(methods)s.", methods=choice)


def json_response(content: object, status: int = 200) -> HttpResponse:
    return HttpResponse(orjson.dumps(content), content_type="application/json", status=status)


def refusal_response(refusal: Refused, **more: object) -> HttpResponse:
    metrics.REFUSALS.labels(refusal.reason).inc()
    return json_response(describe_refusal(refusal) | more, status_of(refusal.reason))


def token_of(request: HttpRequest) -> str:
    return request.headers.get(TOKEN_HEADER, "")


async def own_game(request: HttpRequest, game_id: str) -> StoredGame:
    return await load_own_game(game_id, await player_id_of(request.session), token_of(request))
