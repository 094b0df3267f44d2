"""Turns a database outage into a refusal, and closes connections, for the admin's views.

`runtime.sql` does this for every other view, but the admin's query on their request's own thread.
"""

from asgiref.sync import sync_to_async
from django.db import Error, connections
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from frontend.errors import refuse
from games.runtime.sql import refusal_for
from games.runtime.sql_outages import SqlUnavailable, sql_outage
from pyramid_site.on_loop import ADMIN_PATH, OnLoop


class AdminSql(OnLoop):
    async def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if not request.path.startswith(ADMIN_PATH):
            return await self.respond(request)
        if sql_outage().is_known:
            return refuse(request, SqlUnavailable())
        try:
            return await self.respond(request)
        finally:
            # Django would keep an SQLite connection open, though its thread ends with the request.
            await sync_to_async(connections.close_all)()

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        refusal = refusal_for(error) if isinstance(error, Error) else None
        return refuse(request, refusal) if refusal else None
