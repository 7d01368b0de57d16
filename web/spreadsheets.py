"""CSV for people's spreadsheets."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import chain

from django.http import StreamingHttpResponse


def as_text(cell: object) -> object:
    """A leading apostrophe keeps a spreadsheet from running text as a formula. Numbers stay numbers."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def _lines(rows: Iterable[Iterable[object]]) -> Iterator[str]:
    for row in rows:
        line = io.StringIO()
        csv.writer(line, quoting=csv.QUOTE_NONNUMERIC).writerow(map(as_text, row))
        yield line.getvalue()


def csv_response(filename: str, heading: Iterable[str], rows: Iterable[Iterable[object]]) -> StreamingHttpResponse:
    """With a byte-order mark, which Excel needs to read UTF-8. `filename` is never a user's text."""
    first_line = io.StringIO()
    csv.writer(first_line).writerow(map(as_text, heading))
    content = chain(["\ufeff" + first_line.getvalue()], _lines(rows))
    headers = {"Content-Disposition": f'attachment; filename="{filename}"'}
    return StreamingHttpResponse(content, content_type="text/csv; charset=utf-8", headers=headers)
