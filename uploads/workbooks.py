"""Read the visible sheets of an XLSX workbook, within limits that hold for a crafted file too."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from typing import Any, NamedTuple

import openpyxl
from openpyxl.utils import column_index_from_string

from uploads.errors import UnreadableFile
from uploads.formats import SAVE_AS, UNPACK, too_many_lines, unsupported
from uploads.tables import Row

MAX_SHEETS = 50
MAX_COLUMNS = 200
# Empty cells count as well: one cell far down or far to the right makes openpyxl produce all those before it.
MAX_CELLS_WALKED = 30_000_000
_LAST_ROW = 1_048_576
_MERGE = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"')
_OTHER_PACKAGES = (
    ("word/document.xml", "a Word document"),
    ("content.xml", "an OpenDocument file (.ods or .odt)"),
    ("Index/Document.iwa", "an Apple Numbers or Pages file"),
    ("xl/workbook.bin", "a binary workbook (.xlsb)"),
)


class Merge(NamedTuple):
    """Cells merged down a column. Only the first line holds the value."""

    column: int
    first: int
    last: int


class Sheet(NamedTuple):
    title: str
    rows: list[Row]
    merges: tuple[Merge, ...] = ()


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def read_sheets(data: bytes, unpacked_megabytes: int, max_rows: int) -> list[Sheet]:
    """Return the visible sheets that hold anything. A formula gives the value that was last saved for it."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_package(archive, unpacked_megabytes)
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")
            return [sheet for sheet in _sheets(data, max_rows) if sheet.rows]
    except UnreadableFile:
        raise
    except Exception as error:  # openpyxl has no error type of its own: damage surfaces as almost any exception.
        raise UnreadableFile("damaged_file", f"The workbook is damaged or incomplete. {SAVE_AS}") from error


def _check_package(archive: zipfile.ZipFile, megabytes: int) -> None:
    names = set(archive.namelist())
    for member, kind in _OTHER_PACKAGES:
        if member in names:
            raise unsupported(kind)
    if "[Content_Types].xml" not in names:
        raise unsupported("a ZIP archive", UNPACK)
    left = megabytes * 2**20
    for entry in archive.infolist():
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise unsupported("a ZIP archive", UNPACK)
        left -= entry.file_size
        if left < 0:
            raise _too_large(f"unpacks to over {megabytes} MB")
        # Unpacking in pieces fails on the checksum if the stated size is false, before anything reads a whole part.
        with archive.open(entry) as part:
            while part.read(2**20):
                pass


def _sheets(data: bytes, max_rows: int) -> Iterator[Sheet]:
    with closing(openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)) as book:
        visible: list[Any] = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        if len(visible) > MAX_SHEETS:
            raise _too_large(f"has over {MAX_SHEETS} sheets")
        walked = kept = 0
        for sheet in visible:
            sheet.reset_dimensions()  # Some programs state a smaller range than they fill.
            rows = []
            for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
                walked += 10 + len(values)
                if walked > MAX_CELLS_WALKED or line > _LAST_ROW:
                    raise _too_large("has too many cells")
                cells = tuple("" if value is None else str(value).strip() for value in values[:MAX_COLUMNS])
                if any(cells):
                    rows.append(Row(line, cells))
                    kept += 1
                    if kept > max_rows:
                        raise too_many_lines(max_rows)
            yield Sheet(sheet.title, rows, _merges(sheet))


def _merges(sheet: Any) -> tuple[Merge, ...]:
    # openpyxl's streaming mode leaves merges out, and its other mode builds an object for every merged cell.
    with sheet._get_source() as source:
        found = _MERGE.findall(source.read())
    return tuple(
        Merge(column_index_from_string(column.decode()) - 1, int(first), int(last)) for column, first, last in found
    )


def _too_large(cause: str) -> UnreadableFile:
    return UnreadableFile("file_too_large", f"The workbook {cause}. Save the sheet you need as CSV, and upload that.")
