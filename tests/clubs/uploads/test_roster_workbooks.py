"""Each row of a workbook is entered or listed, as the spreadsheet shows it."""

import io
from pathlib import Path

import openpyxl
import pytest

from clubs.uploads.rosters import read_roster
from tests.clubs.uploads.test_rosters import pairs
from tests.clubs.uploads.test_workbooks import zipped

HEADINGS = ("First name", "Last name")


def xlsx(*rows, hidden=()):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for line in hidden:
        book.active.row_dimensions[line].hidden = True
    book.save(file := io.BytesIO())
    return file.getvalue()


def ods(*rows, hidden=()):
    def cell(text):
        if text == "#N/A":
            kind = 'table:formula="of:=NA()" office:value-type="string" office:string-value=""'
        else:
            kind = 'office:value-type="string"'
        return f"<table:table-cell {kind}><text:p>{text}</text:p></table:table-cell>"

    body = "".join(
        f'<table:table-row table:visibility="{"filter" if line in hidden else "visible"}">'
        f"{''.join(map(cell, row))}</table:table-row>"
        for line, row in enumerate(rows, 1)
    )
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
    )
    content = (
        f"<office:document-content {spaces}><office:body><office:spreadsheet>"
        f'<table:table table:name="Entrants">{body}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})


ROWS = [HEADINGS, ("Zoë", "Arden"), ("Una", "Quill"), ("Ivo", "#N/A"), ("#N/A",), ("Sam", "Lee")]
FILTERED = {
    "xlsx": xlsx(*ROWS, hidden=[3]),
    "ods": ods(*ROWS, hidden=[3]),
    "xls": (Path(__file__).parent / "workbooks" / "filtered.xls").read_bytes(),
}


@pytest.mark.parametrize("kind", FILTERED)
def test_hidden_rows_and_errors_are_listed_and_not_entered(kind):
    roster = read_roster(FILTERED[kind])
    assert pairs(roster) == [["Zoë Arden", ""], ["Sam Lee", ""]]
    assert [(entry.line, entry.text) for entry in roster.skipped] == [(3, "Una, Quill"), (4, "Ivo, #N/A"), (5, "#N/A")]
    assert "hidden" in roster.skipped[0].why


def test_a_formula_that_was_never_computed_is_listed():
    roster = read_roster(xlsx(("Name", "Club"), ("=Z1",), ("Sue", "=Z2")))
    assert pairs(roster) == [["Sue", ""]]
    assert [(entry.line, "formula" in entry.why) for entry in roster.skipped] == [(2, True)]
    assert roster.warnings[0].startswith("Sue has no group")
