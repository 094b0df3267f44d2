"""Does what `runtime.sql` does, for the admin's views, which query on their request's thread."""

from django.db import Error, connection
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from frontend.errors import refuse
from games.runtime.sql import refusal_for
from games.runtime.sql_outages import SqlUnavailable, sql_outage
from pyramid_site.sessions import ADMIN_PATH


class AdminSql(MiddlewareMixin):
    async_capable = False

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if request.path.startswith(ADMIN_PATH) and sql_outage().is_known:
            return refuse(request, SqlUnavailable())
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        refusal = refusal_for(error) if isinstance(error, Error) else None
        return refuse(request, refusal) if refusal else None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if request.path.startswith(ADMIN_PATH):
            connection.close()  # Django keeps SQLite's for the thread, which ends with the request.
        return response
