import io
import zipfile
from pathlib import Path

import pytest

from uploads.errors import UnreadableFile
from uploads.workbooks import read_sheets

WORKBOOK = (Path(__file__).parents[1] / "data" / "rosters" / "workbook.xlsx").read_bytes()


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


@pytest.mark.parametrize("data", [WORKBOOK[:2000], zipped({"[Content_Types].xml": "<"})], ids=["cut", "bad XML"])
def test_a_damaged_workbook_is_refused(data):
    assert refusal(data).code == "damaged_file"


@pytest.mark.parametrize(("part", "named"), [("word/document.xml", "Word"), ("content.xml", ".ods"), ("a.csv", "ZIP")])
def test_other_packages_are_refused_by_name(part, named):
    assert named in refusal(zipped({part: ""})).detail
