"""Takes a setting that a page has just changed, and sets its cookie from the server."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.i18n import set_language

from frontend import preferences
from games.web.requests import allow, json_response
from games.web.wrong_address import foreign_origin


@allow("POST")
async def change(request: HttpRequest, name: str, value: str) -> HttpResponse:
    response = json_response({})
    preferences.keep(response, name, value)
    return response


@csrf_exempt  # The picker is on every page, and a token would have each set the CSRF cookie again.
@allow("POST")
async def language(request: HttpRequest) -> HttpResponse:
    if refusal := foreign_origin(request):
        raise refusal
    return set_language(request)
