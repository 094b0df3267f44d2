"""Spares players' requests the thread that Django would start, and end, for each."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

from asgiref.sync import ThreadSensitiveContext
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, reset_queries

from pyramid_site.edge import Application, Event, Receive, Send
from pyramid_site.on_loop import ADMIN_PATH


def sharing_a_thread(django: Any) -> Application:
    """One thread is enough, as players' views are async: it only closes responses and refuses."""
    thread = ThreadPoolExecutor(1, "requests")
    # These receivers would each cost a trip to that thread, and are not needed: `runtime.sql` and
    # `AdminSql` look after the connections.
    request_started.disconnect(reset_queries)
    request_started.disconnect(close_old_connections)
    request_finished.disconnect(close_old_connections)

    async def serve(scope: Event, receive: Receive, send: Send) -> None:
        is_admin = scope["path"].startswith(ADMIN_PATH)
        async with ThreadSensitiveContext(executor=None if is_admin else thread):
            await django(scope, receive, send)

    return serve
