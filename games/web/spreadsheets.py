"""CSV files that a spreadsheet opens safely, whatever people have called themselves."""

import csv
import unicodedata
from collections.abc import Iterable

from django.http import HttpResponse

DESCRIPTION = {"responses": {200: {"content": {"text/csv": {"schema": {"type": "string"}}}}}}
"""The OpenAPI description of a route that answers with a CSV file."""

_BOM = "\ufeff"  # Without it, Excel misreads names.


def csv_response(file_name: str, rows: Iterable[Iterable[object]]) -> HttpResponse:
    response = HttpResponse(_BOM, content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = f'attachment; filename="{file_name}"'
    csv.writer(response, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [_inert(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return response


def _inert(text: str) -> str:
    """Text that no spreadsheet runs as a formula, even one that splits cells at semicolons."""
    cells = text.split(";")
    return ";".join(
        f"'{cell}" if unicodedata.normalize("NFKC", cell).lstrip(' "')[:1] in (*"=+-@",) else cell
        for cell in cells
    )
