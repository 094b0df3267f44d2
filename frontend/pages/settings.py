"""Takes a setting that a page has just changed, and sets its cookie from the server."""

from django.http import HttpRequest, HttpResponse

from frontend import preferences
from games.web.requests import allow, json_response


@allow("POST")
async def change(request: HttpRequest, name: str, value: str) -> HttpResponse:
    response = json_response({})
    preferences.keep(response, name, value)
    return response
