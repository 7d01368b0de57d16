import csv
import io
import random

import pytest

from web.spreadsheets import as_text, csv_response


def cells(rows, delimiter):
    text = b"".join(csv_response("a.csv", ["rank", "name", "group"], rows)).decode("utf-8-sig")
    return [cell for row in csv.reader(io.StringIO(text, newline=""), delimiter=delimiter) for cell in row]


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
def test_no_text_becomes_a_formula_wherever_the_spreadsheet_splits(delimiter):
    luck = random.Random(1)
    names = ["Ann;=1+1;", "Ann\t=1+1\t", 'Ann;"=1+1";', "Ann\n@SUM(1)"]
    names += ["".join(luck.choices("A;\t,\"' \r\n=+-@", k=6)) for _ in range(3000)]
    for name in names:
        formulas = [cell for cell in cells([(1, name, name)], delimiter) if cell.lstrip().startswith(tuple("=+-@"))]
        assert not formulas, name


def test_ordinary_text_and_numbers_are_left_alone():
    ordinary = ["Anne-Marie; Bob", "a@b.example", "1+1=2", -5]
    assert [as_text(cell) for cell in ordinary] == ordinary
