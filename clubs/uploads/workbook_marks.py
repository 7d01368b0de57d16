"""What a spreadsheet shows and calamine does not tell: hidden rows, and formulas that failed or were never computed."""

import io
import posixpath
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

import xlrd

from clubs.uploads.errors import SAVE_AS, UnreadableFile
from clubs.uploads.tables import MAX_COLUMNS

UNCOMPUTED = "=(a formula with no saved value)"


@dataclass
class Marks:
    """Of one sheet. `faults` has the text of each faulty cell, by its line and then its column."""

    hidden: set[int] = field(default_factory=set)
    faults: dict[int, dict[int, str]] = field(default_factory=lambda: defaultdict(dict))


def read_marks(data: bytes) -> dict[str, Marks]:
    """By the title of the sheet."""
    if not data.startswith(b"PK"):
        return _xls(data)
    archive = ZipFile(io.BytesIO(data))
    if "content.xml" in archive.namelist():
        return _ods(archive.open("content.xml"))
    if "xl/workbook.xml" in archive.namelist():
        return _xlsx(archive)
    raise UnreadableFile("unsupported_format", f"This is a binary workbook. {SAVE_AS}")


def _xls(data: bytes) -> dict[str, Marks]:
    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, ignore_workbook_corruption=True, logfile=sys.stderr
    )
    sheets = {}
    for sheet in book.sheets():
        marks = sheets[sheet.name] = Marks({index + 1 for index, row in sheet.rowinfo_map.items() if row.hidden})
        for line, cells in enumerate(sheet.get_rows(), 1):
            for column, cell in enumerate(cells):
                if cell.ctype == xlrd.XL_CELL_ERROR:
                    marks.faults[line][column] = xlrd.error_text_from_code.get(cell.value, "#N/A")
    return sheets


def _xlsx(archive: ZipFile) -> dict[str, Marks]:
    links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    paths = {link.get("Id"): posixpath.join("/xl", link.get("Target", "")).lower() for link in links}
    parts = {f"/{name.lower()}": name for name in archive.namelist()}
    sheets = fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    return {sheet.attrib["name"]: _xlsx_sheet(archive.open(parts[paths[_attribute(sheet, "id")]])) for sheet in sheets}


def _xlsx_sheet(part: IO[bytes]) -> Marks:
    marks = Marks()
    line = 0
    for row in _elements(part, "row"):
        line = int(row.get("r", line + 1))
        if len(row) and row.get("hidden") in ("1", "true"):
            marks.hidden.add(line)
        column = -1
        for cell in row[:MAX_COLUMNS]:
            column = _column_of(cell.attrib["r"]) if "r" in cell.attrib else column + 1
            if len(cell) and (fault := _xlsx_fault(cell)):
                marks.faults[line][column] = fault
    return marks


def _xlsx_fault(cell: Element) -> str:
    value = cell.findtext("{*}v")
    if cell.get("t") == "e":
        return value or "#N/A"
    is_computed = value or (value == "" and cell.get("t") == "str") or cell.find("{*}is") is not None
    return "" if is_computed or cell.find("{*}f") is None else UNCOMPUTED


def _column_of(reference: str) -> int:
    """0 for A1, and 26 for AA1."""
    number = 0
    for letter in filter(str.isalpha, reference.upper()):
        number = 26 * number + ord(letter) - ord("A") + 1
    return number - 1


def _ods(part: IO[bytes]) -> dict[str, Marks]:
    sheets = {}
    marks = Marks()
    line = 1
    for element in _elements(part, "table", "table-row"):
        if element.tag.endswith("}table"):
            sheets[_attribute(element, "name")] = marks
            marks = Marks()
            line = 1
            continue
        lines = range(line, line + int(_attribute(element, "number-rows-repeated") or 1))
        line = lines.stop
        if faults := dict(_ods_faults(element)):
            marks.faults.update(dict.fromkeys(lines, faults))
        is_filled = faults or any(_attribute(cell, "value-type") for cell in element)
        if is_filled and _attribute(element, "visibility") in ("collapse", "filter"):
            marks.hidden.update(lines)
    return sheets


def _ods_faults(row: Element) -> Iterator[tuple[int, str]]:
    column = 0
    for cell in row:
        columns = range(column, min(MAX_COLUMNS, column + int(_attribute(cell, "number-columns-repeated") or 1)))
        column = columns.stop
        if not _attribute(cell, "formula"):
            continue
        text = "".join(cell.itertext()).strip()
        if text.startswith(("#", "Err:")):
            yield from ((each, text if text.startswith("#") else "#VALUE!") for each in columns)
        elif not len(cell) and not _attribute(cell, "value-type"):
            yield from ((each, UNCOMPUTED) for each in columns)


def _elements(part: IO[bytes], *names: str) -> Iterator[Element]:
    """Each is emptied once it has been looked at, so that a long sheet takes little memory."""
    for _, element in iterparse(part):
        if element.tag.rpartition("}")[2] in names:
            yield element
            element.clear()


def _attribute(element: Element, name: str) -> str:
    """In whichever namespace, since a format's versions differ in theirs."""
    return next((value for key, value in element.items() if key.endswith(f"}}{name}")), "")
