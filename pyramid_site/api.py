"""Puts the JSON API together from each app's routers, and serves its description."""

from functools import cache
from http import HTTPStatus
from importlib.metadata import version

import orjson
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import path

from games.refusals import Reason
from games.web.api import climb, contests, embed, games, offline, players, races, reviews
from games.web.api.base import Api
from games.web.requests import allow, status_of
from leaderboards import api as boards

app_name = "api"

_api = Api(
    title=settings.SITE_NAME or "Pyramid Solitaire",
    version=version("pyramid-solitaire"),
    description="A POST carries the `sessionid` cookie, and the `csrftoken` cookie's value as "
    "`X-CSRFToken`. `GET /` sets that cookie, and the first POST makes the player. "
    "`/api/embed/` needs neither.",
)
for _part in (players, games, offline, reviews, climb, contests, races, boards):
    _api.add_router("", _part.router)
_api.add_router(embed.PREFIX, embed.router)


@cache
def _description() -> bytes:
    schema = _api.get_openapi_schema(path_prefix="/api/")
    for operations in schema["paths"].values():
        for answers in (operation["responses"] for operation in operations.values()):
            for status in sorted(set(map(status_of, Reason))):
                answers[status] = answers[400] | {"description": HTTPStatus(status).phrase}
    return orjson.dumps(schema, option=orjson.OPT_NON_STR_KEYS)


@allow("GET")
async def openapi(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_description(), content_type="application/json")


urlpatterns = [
    path("openapi.json", openapi, name="openapi"),
    *_api.routes(without_cookies=embed.PREFIX),
]
