"""`/healthz` and `/metrics`."""

import os
from contextlib import suppress

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, CollectorRegistry, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

from games.live.current import live_store
from games.live.store import Agenda, StoreUnavailable
from games.refusals import Reason, Refused
from games.web.requests import allow, json_response
from pyramid_site.sql_health import require_writable_sql

_AGENDA_GAUGES = {
    Agenda.RESULTS: ("pyramid_results_waiting", "Endings not yet written to SQL."),
    Agenda.DEADLINES: ("pyramid_live_records", "Games and races in the live store."),
}


@allow("GET")
async def health(request: HttpRequest) -> HttpResponse:
    is_sound = await live_store().is_sound()
    if request.GET.get("check") != "live":
        if not is_sound:
            raise Refused(Reason.UNAVAILABLE, "The store of games is full or partly away.")
        await require_writable_sql()
    return json_response({"status": "ok"})


@allow("GET")
async def metrics(request: HttpRequest) -> HttpResponse:
    given = request.headers.get("Authorization", "").removeprefix("Bearer ")
    if not settings.METRICS_TOKEN or not constant_time_compare(given, settings.METRICS_TOKEN):
        raise Http404
    registry = REGISTRY
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:  # Several workers: add up the files of them all.
        registry = CollectorRegistry()
        MultiProcessCollector(registry)
    text = generate_latest(registry)
    with suppress(StoreUnavailable):
        for agenda, (name, description) in _AGENDA_GAUGES.items():
            count = await live_store().count(agenda)
            text += f"# HELP {name} {description}\n# TYPE {name} gauge\n{name} {count}\n".encode()
    return HttpResponse(text, content_type=CONTENT_TYPE_LATEST)
