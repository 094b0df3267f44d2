import asyncio
import resource
import socket
import sqlite3
import threading
from contextlib import closing, contextmanager

import pytest
from django.db import DatabaseError, OperationalError, connection
from django.db.backends.signals import connection_created
from django.test import AsyncClient
from django.utils import translation

from games.refusals import Reason, Refused
from games.runtime import sql as sql_module
from games.runtime.sql import sql
from games.runtime.sql_deadlines import Wait, long_job
from games.runtime.sql_outages import sql_outage
from pyramid_site.sql_health import require_writable_sql
from tests.support.in_process import IN_PROCESS
from tests.support.processes import eventually

pytestmark = IN_PROCESS


@sql
def execute(*statements):
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)


async def test_the_players_language_goes_along_to_the_thread():
    with translation.override("fr"):
        assert await sql(translation.get_language)() == "fr"


async def test_a_bad_statement_is_a_bug_and_not_an_outage():
    with pytest.raises(DatabaseError, match="column"):
        await execute("SELECT absent FROM games_player")


async def test_a_database_that_cannot_answer_is_an_outage():
    with pytest.raises(Refused) as caught:
        await interrupted()
    assert caught.value.reason is Reason.UNAVAILABLE


async def interrupted():
    if connection.vendor == "postgresql":
        await execute("SELECT pg_terminate_backend(pg_backend_pid())")
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as blocker:
        blocker.execute("BEGIN IMMEDIATE")
        await execute("PRAGMA busy_timeout = 0", "DELETE FROM games_player")


async def test_a_call_has_a_deadline_unless_it_is_a_long_job(monkeypatch):
    monkeypatch.setattr(sql_module, "CALL_SECONDS", 0.01)
    is_done = threading.Event()
    with long_job():
        job = asyncio.create_task(sql(is_done.wait)(60))
    try:
        with pytest.raises(Refused, match="out of reach"):
            await sql(is_done.wait)(60)
    finally:
        is_done.set()
    assert await job


async def test_a_known_outage_frees_those_waiting_and_lets_nobody_else_try():
    is_waiting, is_done, tries = threading.Event(), threading.Event(), []
    ours, theirs = socket.socketpair()

    def wait_for_an_answer():
        with Wait(ours.fileno(), cancel=lambda: None):
            is_waiting.set()
            tries.append(ours.recv(1))
        is_done.wait(60)

    with ours, theirs, long_job():
        job = asyncio.create_task(sql(wait_for_an_answer)())
        await asyncio.to_thread(is_waiting.wait, 60)
        sql_outage().note("silent")
        for call in (job, sql(tries.append)("refused"), sql(tries.append)("refused too")):
            with pytest.raises(Refused, match="out of reach"):
                await call
        await asyncio.to_thread(eventually, lambda: tries)
    assert (await AsyncClient().get("/admin/login/")).status_code == 503
    is_done.set()
    sql_outage().note(None)
    await sql(tries.append)("let through")
    assert tries == [b"", "let through"]


@pytest.mark.skipif(connection.vendor != "sqlite", reason="the data folder holds only SQLite")
async def test_a_disk_with_no_room_for_a_result_is_not_healthy():
    await execute("PRAGMA wal_checkpoint(TRUNCATE)")
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, usual[1]))
    try:
        await execute("SELECT * FROM games_player")
        with pytest.raises(Refused, match="out of reach"):
            await require_writable_sql()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert (await AsyncClient().get("/healthz")).status_code == 200


async def test_an_admin_page_closes_its_connection_and_an_outage_there_is_a_refusal(admin_login):
    opened = []

    def fail_once(execute, statement, parameters, many, context):
        context["connection"].execute_wrappers.clear()
        raise OperationalError

    with on_each_new_connection(opened.append):
        assert (await AsyncClient().post("/admin/login/", admin_login)).status_code == 302
    assert [each.connection for each in opened] == [None]
    with on_each_new_connection(lambda each: each.execute_wrappers.append(fail_once)):
        assert (await AsyncClient().get("/admin/login/")).status_code == 503


@contextmanager
def on_each_new_connection(action):
    def receive(connection, **_):
        action(connection)

    connection_created.connect(receive)
    try:
        yield
    finally:
        connection_created.disconnect(receive)
