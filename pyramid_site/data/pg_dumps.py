"""Reads the pg_dump archive in an earlier release's backup, with no PostgreSQL to load it into."""

import json
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.db.models import Field, JSONField

from pyramid_site.data.tables import Rows, Table, build_file
from pyramid_site.environment import StartupError

_COPY = re.compile(r"COPY \S+ \((.*)\) FROM stdin;")
_ESCAPE = re.compile(r"\\(.)")
_ESCAPED = {"b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t", "v": "\v"}


def convert_pg_dump(dump: Path, file: Path) -> None:
    """Makes an SQLite file with the dump's tables and rows."""

    def rows_of(table: Table) -> Rows:
        fields = table._meta.concrete_fields
        for row in _read_table(dump, table._meta.db_table):
            yield [_value(field, row[str(field.column)]) for field in fields]

    applied = {
        (str(row["app"]), str(row["name"])) for row in _read_table(dump, "django_migrations")
    }
    build_file(file, applied, rows_of)


def _read_table(dump: Path, name: str) -> Iterator[dict[str, str | None]]:
    program = shutil.which("pg_restore")
    if program is None:
        raise StartupError(
            "pg_restore is not installed, and that backup needs it. "
            "It comes with PostgreSQL's client programs."
        )
    command = [program, "--data-only", f"--table={name}", "--file=-", str(dump)]
    with tempfile.TemporaryFile("w+") as errors:
        with subprocess.Popen(  # noqa: S603
            command, stdout=subprocess.PIPE, stderr=errors, encoding="utf-8"
        ) as process:
            columns: list[str] = []
            for line in process.stdout or ():
                if line == "\\.\n":
                    columns = []
                elif columns and line.endswith("\n"):  # Otherwise pg_restore has failed.
                    yield dict(zip(columns, map(_unescape, line[:-1].split("\t")), strict=True))
                elif heading := _COPY.match(line):
                    columns = [column.strip('"') for column in heading[1].split(", ")]
        if process.returncode:
            errors.seek(0)
            raise StartupError(f"pg_restore failed: {' '.join(errors.read().split())}")


def _unescape(cell: str) -> str | None:
    """Reads one value in the text format of PostgreSQL's COPY."""
    if cell == "\\N":
        return None
    return _ESCAPE.sub(lambda match: _ESCAPED.get(match[1], match[1]), cell)


def _value(field: "Field[Any, Any]", text: str | None) -> object:
    if text is None:
        return None
    return json.loads(text) if isinstance(field, JSONField) else field.to_python(text)
