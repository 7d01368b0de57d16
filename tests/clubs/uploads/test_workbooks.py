import io
import sys
import zipfile
from pathlib import Path

import openpyxl
import pytest

from clubs.uploads.errors import UnreadableFile
from clubs.uploads.workbooks import read_sheets

WORKBOOK = (Path(__file__).parents[2] / "data" / "rosters" / "workbook.xlsx").read_bytes()


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def refusal(data, max_rows=100):
    with pytest.raises(UnreadableFile) as caught:
        read_sheets(data, unpacked_megabytes=1, max_rows=max_rows)
    return caught.value


def test_rows_keep_the_numbers_that_the_spreadsheet_shows():
    (sheet,) = read_sheets(WORKBOOK, unpacked_megabytes=1, max_rows=100)
    assert [row.line for row in sheet.rows] == [1, 3, 4, 5, 6, 7, 8]


def test_a_small_file_that_unpacks_past_the_limit_is_refused():
    assert refusal(zipped({"[Content_Types].xml": b" " * 2**21})).code == "file_too_large"


def test_too_many_rows_are_refused():
    assert refusal(WORKBOOK, max_rows=3).code == "file_too_large"


@pytest.mark.parametrize("data", [WORKBOOK[:2000], zipped({"xl/workbook.xml": "<"})], ids=["cut", "bad XML"])
def test_a_damaged_workbook_is_refused(data):
    assert refusal(data).code == "damaged_file"


@pytest.mark.parametrize("part", ["word/document.xml", "a.csv"])
def test_other_packages_are_refused(part):
    assert refusal(zipped({part: ""})).code == "unsupported_format"


def workbook(**cells):
    book = openpyxl.Workbook()
    for place, value in cells.items():
        book.active[place] = value
    book.create_sheet("Empty")
    hidden = book.create_sheet("Hidden")
    hidden.sheet_state = "hidden"
    hidden["A1"] = "Secret"
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def test_cells_keep_their_places_and_read_as_they_were_typed():
    (sheet,) = read_sheets(workbook(B3="Sue", C3=1042, D3=True, B5=0), unpacked_megabytes=1, max_rows=100)
    assert sheet.rows == [(3, ("", "Sue", "1042", "True")), (5, ("", "0", "", ""))]


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux holds a process to its memory limit.")
@pytest.mark.parametrize("corner", ["CQ1048576", "XFD1048576"])
def test_a_stray_cell_that_would_take_gigabytes_is_refused(corner):
    assert "stray" in refusal(workbook(A1="Sue", **{corner: "x"})).detail


def test_three_million_empty_cells_are_read_within_the_memory_limit():
    with zipfile.ZipFile(io.BytesIO(workbook(A1="Sue"))) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    empty_rows = (b"<row>" + b"<c/>" * 3000 + b"</row>") * 1000
    sheet = "xl/worksheets/sheet1.xml"
    parts[sheet] = parts[sheet].replace(b"</sheetData>", empty_rows + b"</sheetData>")
    assert read_sheets(zipped(parts), unpacked_megabytes=20, max_rows=100)[0].rows == [(1, ("Sue",))]
