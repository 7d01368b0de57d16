"""Read entrants from a spreadsheet or pasted text. Every line is read, listed as skipped, or the file is refused."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from uploads import roster_lines, tsh
from uploads.decoding import decode
from uploads.errors import Skipped, UnreadableFile, quotable, refuse_oversize
from uploads.headings import HEADING_DEPTH, count_known, find_heading
from uploads.roster_columns import Choices, Layout, find_layout
from uploads.tables import MAX_COLUMNS, SEPARATORS, Merge, Row, Sheet, find_separator, split_rows
from uploads.workbooks import is_workbook, read_sheets

WHOLE_LINE = "whole line"
MAX_MEGABYTES = 5
MAX_UNPACKED_MEGABYTES = 20
MOST_ENTRANTS = 1000
MAX_LINES = 20_000
MAX_LISTED = 1000

_SAMPLE_LINES = 20
_READ_AS_TSH = 'The file was read as a tsh division, so each "Surname, Given" is turned round.'
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_BULLET = re.compile(r"^(?:\d{1,4}[.)]\s*|[-*•]\s+)")
_SUFFIX = re.compile(r"(?i), ?(jr|sr|ii|iii|iv)\.?\s*$")


class RosterRow(msgspec.Struct, frozen=True):
    line: int
    name: str
    group: str
    member_number: str
    division: str


class Roster(msgspec.Struct, frozen=True):
    """`columns` may be given back as choices. `warnings` are guesses for a preview to show.

    `encoding` is None for a workbook.
    """

    entrants: tuple[RosterRow, ...]
    skipped: tuple[Skipped, ...]
    columns: tuple[str, ...]
    unused_columns: tuple[str, ...]
    warnings: tuple[str, ...]
    encoding: str | None


class _Source(NamedTuple):
    sheet: Sheet
    encoding: str | None = None
    skipped: tuple[Skipped, ...] = ()
    warnings: tuple[str, ...] = ()


def read_roster(
    data: bytes,
    name_column: str | None = None,
    group_column: str | None = None,
    member_column: str | None = None,
    division_column: str | None = None,
    encoding: str | None = None,
) -> Roster:
    """Read a roster, or raise `UnreadableFile`. Namesakes are all kept.

    A column is chosen by its heading or its number, and "" means that there is none.
    A `name_column` of `WHOLE_LINE` takes each line as one name, for a list such as `Smith, John`.
    """
    refuse_oversize(data, MAX_MEGABYTES)
    source = _workbook(data, name_column) if is_workbook(data) else _text(data, name_column, encoding)
    rows = [Row(row.line, tuple(map(_tidy, row.cells[:MAX_COLUMNS]))) for row in source.sheet.rows]
    rows = [row for row in rows if row.filled]
    if not rows:
        raise _no_entrants([])
    if name_column == WHOLE_LINE:
        rows = [Row(row.line, (" ".join(row.filled),)) for row in rows]
        name_column = None
    layout = find_layout(rows, Choices(name_column, group_column, member_column, division_column))
    shared = [merge for merge in source.sheet.merges if merge.column in (layout.group, layout.division)]
    entrants, skipped, warnings = _sort_rows(_unmerged(rows, shared), layout)
    if not entrants:
        raise _no_entrants(skipped)
    if len(entrants) > MOST_ENTRANTS or len(skipped) > MAX_LISTED:
        raise UnreadableFile(
            "too_many_entrants",
            f"The file has {len(entrants):,} entrants and {len(skipped):,} other lines. "
            f"Cut it to at most {MOST_ENTRANTS:,} entrants, and remove the rest.",
        )
    return Roster(
        entrants=tuple(entrants),
        skipped=source.skipped + tuple(skipped),
        columns=layout.table.labels(),
        unused_columns=layout.unused(),
        warnings=(*source.warnings, *warnings, *_doubts_about_the_whole(entrants, layout)),
        encoding=source.encoding,
    )


def _workbook(data: bytes, name_column: str | None) -> _Source:
    """Take the first sheet that has a heading for names, or else the first."""
    sheets = read_sheets(data, MAX_UNPACKED_MEGABYTES, MAX_LINES) or [Sheet("", [])]
    chosen = next((sheet for sheet in sheets if find_heading(sheet.rows, name_column)), sheets[0])
    why = f'a whole sheet; only "{quotable(chosen.title)}" was read'
    others = tuple(Skipped(1, quotable(sheet.title), why) for sheet in sheets if sheet is not chosen)
    if not find_heading(chosen.rows, name_column) and (division := tsh.rejoined(chosen.rows)):
        return _Source(Sheet(chosen.title, tsh.division_rows(division)), skipped=others, warnings=(_READ_AS_TSH,))
    return _Source(chosen, skipped=others)


def _text(data: bytes, name_column: str | None, encoding: str | None) -> _Source:
    text = decode(data, encoding, MAX_LINES)
    if re.match(r'\s*[\[{]\s*["{]', "".join(text.lines[:50])):
        raise UnreadableFile("unsupported_format", "This file is JSON. Upload the roster as CSV, XLSX or plain text.")
    warnings = []
    if not encoding and not text.encoding.startswith(("utf", "ascii")):
        warnings.append(f"The file is not Unicode, and was read as {text.encoding}. Check the accented letters.")
    if name_column == WHOLE_LINE:
        rows = list(split_rows(text.lines, None))
    elif separator := _separator_of_headings(text.lines, name_column):
        rows = list(split_rows(text.lines, separator))
    elif division := _tsh_division(text.lines):
        rows = tsh.division_rows(division)
        warnings.append(_READ_AS_TSH)
    else:
        rows = list(split_rows(text.lines, _separator_of_names(text.lines, name_column)))
    return _Source(Sheet("", rows), text.encoding, warnings=tuple(warnings))


def _tsh_division(lines: list[str]) -> list[str] | None:
    """Its lines as tsh wrote them, even if a spreadsheet has saved it since."""
    for separator in SEPARATORS:
        if tsh.rejoined(list(split_rows(lines[:_SAMPLE_LINES], separator))):
            return tsh.rejoined(list(split_rows(lines, separator)))
    return lines if tsh.is_division_file(lines) else None


def _separator_of_headings(lines: list[str], name_column: str | None) -> str | None:
    """The headings show the separator best, since names and titles may hold commas."""
    known = {}
    for separator in SEPARATORS:
        heading = find_heading(list(split_rows(lines[: 4 * HEADING_DEPTH], separator)), name_column)
        if heading and len(heading.cells) > 1:
            known[separator] = count_known(heading)
    return max(known, key=known.__getitem__, default=None)


def _separator_of_names(lines: list[str], name_column: str | None) -> str | None:
    heading = find_heading(list(split_rows(lines[: 4 * HEADING_DEPTH], None)), name_column)
    start = heading.line if heading else 0
    body = [_SUFFIX.sub("", line[:500]) for line in lines[start:] if line.strip()] or [""]
    if heading and heading.cells[0].casefold().endswith("name"):
        body = [line.replace(", ", " ") for line in body]  # Under a lone "Name", "Arden, Zoë" is one name.
    # A separator on even one line makes columns, so that "Sue, Riverside" is asked about and never taken as a name.
    names = [line for line in body if not roster_lines.TITLE.search(line) and not roster_lines.NOTE.match(line)]
    unquoted = re.sub(r'"[^"\n]*"', "", "\n".join(names))
    return find_separator(body) or next((separator for separator in SEPARATORS if separator in unquoted), None)


def _tidy(cell: str) -> str:
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", cell).split()))


def _unmerged(rows: list[Row], merges: list[Merge]) -> Iterator[Row]:
    """A value that is merged down several rows belongs to each of them."""
    starting = {(merge.first, merge.column): merge for merge in merges}
    running: dict[int, tuple[str, int]] = {}
    for row in rows:
        cells = list(row.cells)
        for column, cell in enumerate(cells):
            if merge := starting.get((row.line, column)):
                running[column] = (cell, merge.last)
        for column, (value, last_line) in running.items():
            if row.line <= last_line:
                cells[column] = value
        yield Row(row.line, tuple(cells))


def _sort_rows(rows: Iterator[Row], layout: Layout) -> tuple[list[RosterRow], list[Skipped], list[str]]:
    """Part the rows into entrants and skipped lines, with warnings about the entrants."""
    entrants: list[RosterRow] = []
    skipped = []
    warnings = []
    line_of_member: dict[tuple[str, str], int] = {}
    heading = layout.table.heading
    for row in rows:
        if heading and row.line == heading.line:
            if not count_known(row):
                skipped.append(Skipped(row.line, quotable(row.text), "taken as the column headings"))
            continue
        entrant = _entrant(row, layout)
        why = _objection(row, entrant, layout, is_first=not entrants)
        if not why and entrant.member_number:
            first_line = line_of_member.setdefault(
                (entrant.member_number.casefold(), entrant.name.casefold()), row.line
            )
            why = "" if first_line == row.line else f"line {first_line} has the same name and member number"
        if why:
            skipped.append(Skipped(row.line, quotable(row.text), why))
            continue
        entrants.append(entrant)
        if not all(map(row.cell, layout.names)):
            warnings.append(f"Line {row.line} has only half a name: {entrant.name}.")
        for status in roster_lines.doubtful_statuses(row, layout):
            warnings.append(f'{entrant.name} is taken to be coming, with the status "{quotable(status)}".')
    return entrants, skipped, warnings


def _entrant(row: Row, layout: Layout) -> RosterRow:
    def cell(column: int | None) -> str:
        return "" if column is None else row.cell(column)

    name = _BULLET.sub("", " ".join(filter(None, map(row.cell, layout.names))))
    return RosterRow(row.line, name, cell(layout.group), _member_number(cell(layout.member)), cell(layout.division))


def _member_number(cell: str) -> str:
    """A cell such as "new", "n/a" or 0 holds no number, and must not make one player of all who lack one."""
    return cell.removesuffix(".0") if re.search("[1-9]", cell) else ""


def _objection(row: Row, entrant: RosterRow, layout: Layout, is_first: bool) -> str:
    texts = {
        "name": entrant.name,
        "group": entrant.group,
        "member number": entrant.member_number,
        "division": entrant.division,
    }
    overflows = any(row.cells[layout.table.width :])
    return (
        roster_lines.why_not_a_row(row, layout, is_first)
        or roster_lines.why_not_a_name(entrant.name)
        or roster_lines.why_not_storable(texts)
        or ("more cells than headings; put a name that has a comma in quotes" if overflows else "")
        or roster_lines.why_not_coming(row, layout)
    )


def _doubts_about_the_whole(entrants: list[RosterRow], layout: Layout) -> Iterator[str]:
    if not layout.table.heading:
        yield f"No headings were found, so the first entrant is {entrants[0].name}."
    counts = Counter((entrant.name, entrant.group, entrant.member_number) for entrant in entrants)
    for (name, _, _), count in counts.items():
        if count > 1:
            yield f"{name} is listed {count} times with the same group."
    numbers = Counter(entrant.member_number.casefold() for entrant in entrants if entrant.member_number)
    for number, count in numbers.items():
        if count > 1:
            yield f"{count} people have the member number {number.upper()}, so they are matched by name."


def _no_entrants(skipped: list[Skipped]) -> UnreadableFile:
    example = f" {skipped[-1]}" if skipped else ""
    return UnreadableFile("no_entrants", f"The file has no entrants. Put one name on each line.{example}")
