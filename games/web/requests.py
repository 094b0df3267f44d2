"""What the API's views and the pages share: methods, bodies, answers and the game in the path."""

from collections.abc import Awaitable, Callable, Coroutine
from functools import wraps
from typing import Any, Concatenate, ParamSpec

import orjson
from django.http import HttpRequest, HttpResponse

from games.play.loading import StoredGame, load_game
from games.play.ownership import require_owner
from games.players.sessions import player_id_of
from games.refusals import Reason, Refused
from games.web.json_input import Fields, parse_object
from games.web.wording import describe_refusal

P = ParamSpec("P")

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


def status_of(refusal: Refused) -> int:
    return _STATUS.get(refusal.reason, _CONFLICT)


def allow(
    *methods: str,
) -> Callable[
    [Callable[Concatenate[HttpRequest, P], Awaitable[HttpResponse]]],
    Callable[..., Coroutine[Any, Any, HttpResponse]],
]:
    """Like Django's `require_http_methods`, but its refusal looks like every other."""
    allowed = {*methods, "HEAD"} if "GET" in methods else set(methods)

    def decorate(
        view: Callable[Concatenate[HttpRequest, P], Awaitable[HttpResponse]],
    ) -> Callable[..., Coroutine[Any, Any, HttpResponse]]:
        @wraps(view)
        async def checked(
            request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs
        ) -> HttpResponse:
            if request.method not in allowed:
                raise Refused(Reason.WRONG_METHOD, f"This address takes {' or '.join(methods)}.")
            return await view(request, *args, **kwargs)

        return checked

    return decorate


def body_of(request: HttpRequest) -> Fields:
    return parse_object(request.body) if request.body.strip() else {}


def json_response(content: object, status: int = 200) -> HttpResponse:
    return HttpResponse(orjson.dumps(content), content_type="application/json", status=status)


def refusal_response(refusal: Refused, **more: object) -> HttpResponse:
    content = describe_refusal(refusal) | more
    return json_response(content, status_of(refusal))


def token_of(request: HttpRequest) -> str:
    return request.headers.get("X-Game-Token", "")


async def own_game(request: HttpRequest, game_id: str) -> StoredGame:
    stored = await load_game(game_id)
    await require_owner(stored.terms, player_id_of(request.session), token_of(request))
    return stored
