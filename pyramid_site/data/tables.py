"""Copies a site's tables between any database and an SQLite file, a few rows at a time.

Django's fields convert the values. `dumpdata` would too, but `loaddata` saves row by row, and both
know only today's models, where a database may not have been migrated yet.
"""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from games.models import Player
from games.runtime.sql_deadlines import long_job
from pyramid_site.data.connecting import open_database, sqlite_url
from pyramid_site.data.migrating import migrate
from pyramid_site.environment import StartupError

Table = type[Model]
Rows = Iterable[Sequence[object]]
"""The values of a table's concrete fields, in order."""
Migrations = set[tuple[str, str]]

_OTHER = "other"
_ROWS_AT_A_TIME = 500
_NO_SERVER_TIMEOUTS = (
    "SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0"
)


def has_tables() -> bool:
    return Player._meta.db_table in connection.introspection.table_names()


def has_players() -> bool:
    return has_tables() and Player.objects.exists()


def save_tables(url: str, file: Path) -> None:
    """Copies the tables into an SQLite file as they were at one moment, even if the site runs."""
    with open_database(url, _OTHER) as source, long_job():
        if source.vendor == "sqlite":
            source.ensure_connection()
            with source.wrap_database_errors, closing(sqlite3.connect(file)) as copy:
                source.connection.backup(copy)
            return
        with transaction.atomic(_OTHER), source.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            cursor.execute(_NO_SERVER_TIMEOUTS)
            build_file(file, set(MigrationRecorder(source).applied_migrations()), _other_rows)


def build_file(file: Path, applied: Migrations, rows_of: Callable[[Table], Rows]) -> None:
    """Makes an SQLite file with the tables that those migrations make, and fills them."""
    with open_database(sqlite_url(file)) as database:
        executor = MigrationExecutor(database)
        _require_known(applied, executor)
        # Planned as for a new database, so that Django takes none of them for a step backwards.
        plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
        plan = [step for step in plan if (step[0].app_label, step[0].name) in applied]
        state = executor.migrate(list(applied), plan)
        with transaction.atomic():
            _replace_rows(database, state.apps.get_models(include_auto_created=True), rows_of)


def upgrade_file(file: Path) -> None:
    with open_database(sqlite_url(file)) as database:
        executor = MigrationExecutor(database)
        _require_known(set(executor.recorder.applied_migrations()), executor)
        if not has_tables():
            raise StartupError("There is no site in the database that was to be loaded.")
        call_command("migrate", interactive=False, verbosity=0)


@contextmanager
def loading_tables(file: Path, url: str) -> Iterator[None]:
    """Puts an upgraded file's rows in place of the database's, if the block succeeds."""
    migrate(url)
    with (
        open_database(sqlite_url(file), _OTHER),
        open_database(url) as target,
        long_job(),
        transaction.atomic(),
    ):
        if target.vendor == "postgresql":
            with target.cursor() as cursor:
                cursor.execute(_NO_SERVER_TIMEOUTS)
        _replace_rows(target, apps.get_models(include_auto_created=True), _other_rows)
        yield


def _require_known(applied: Migrations, executor: MigrationExecutor) -> None:
    """Refuses migrations from a newer release. Those of other apps in the database are ignored."""
    loader = executor.loader
    if any(key[0] in loader.migrated_apps and key not in loader.graph for key in applied):
        raise StartupError("That database was migrated by a newer release. Upgrade first.")


def _other_rows(table: Table) -> Rows:
    names = [field.attname for field in table._meta.concrete_fields]
    return (
        table._base_manager.using(_OTHER).order_by().values_list(*names).iterator(_ROWS_AT_A_TIME)
    )


def _replace_rows(
    target: BaseDatabaseWrapper, tables: list[Table], rows_of: Callable[[Table], Rows]
) -> None:
    """Call it within a transaction, which is what lets the tables be filled in any order."""
    names = [table._meta.db_table for table in tables]
    with target.cursor() as cursor:
        for statement in target.ops.sql_flush(no_style(), names, reset_sequences=True):
            cursor.execute(statement)
        for table in tables:
            _insert(target, table, rows_of(table))
        target.check_constraints()
        for statement in target.ops.sequence_reset_sql(no_style(), tables):
            cursor.execute(statement)


def _insert(target: BaseDatabaseWrapper, table: Table, rows: Rows) -> None:
    fields, quote = table._meta.concrete_fields, target.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    destination = f"{quote(table._meta.db_table)} ({columns})"
    prepared = (
        [field.get_db_prep_save(value, target) for field, value in zip(fields, row, strict=True)]
        for row in rows
    )
    with target.cursor() as cursor, target.wrap_database_errors:
        if target.vendor == "postgresql":
            with cursor.copy(f"COPY {destination} FROM STDIN") as copy:
                for row in prepared:
                    copy.write_row(row)
        else:
            places = ", ".join(["%s"] * len(fields))
            while batch := list(islice(prepared, _ROWS_AT_A_TIME)):
                cursor.executemany(f"INSERT INTO {destination} VALUES ({places})", batch)  # noqa: S608
