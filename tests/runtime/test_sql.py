import sqlite3
from contextlib import closing

import pytest
from django.db import DatabaseError, connection
from django.utils import translation

from games.refusals import Reason, Refused
from games.runtime.sql import sql
from tests.support.in_process import IN_PROCESS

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
