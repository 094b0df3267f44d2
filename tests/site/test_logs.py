"""What the operator reads in the log."""

import json
import logging

import pytest
from django.test import AsyncClient

from frontend.pages import home
from games.refusals import Reason, Refused
from pyramid_site.logs import JsonFormatter


@pytest.mark.parametrize(
    ("error", "status", "level", "event"),
    [
        (Refused(Reason.BUSY, "Ask again."), 503, "warning", "request refused"),
        (Refused(Reason.UNAVAILABLE, "Try again."), 503, "warning", "request refused"),
        (ZeroDivisionError(), 500, "error", "request failed"),
    ],
)
async def test_a_bug_is_logged_as_an_error_and_a_deliberate_refusal_is_not(
    monkeypatch, caplog, error, status, level, event
):
    async def fail(*_):
        raise error

    monkeypatch.setattr(home, "plain_page", fail)
    response = await AsyncClient(raise_request_exception=False).get("/rules")
    (line,) = (json.loads(JsonFormatter().format(record)) for record in caplog.records)
    assert (response.status_code, line["status_code"], line["route"]) == (status, status, "rules")
    assert (line["level"], line["event"], "exception" in line) == (level, event, status == 500)


def test_daphnes_warning_about_a_slow_request_does_not_log_its_path():
    fields = {"name": "daphne.server", "levelname": "WARNING", "msg": "connection %s took too long"}
    line = JsonFormatter().format(logging.makeLogRecord(fields | {"args": ("/join/private",)}))
    assert ("took too long" in line, "private" in line) == (True, False)
