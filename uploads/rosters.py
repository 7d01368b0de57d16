"""Read entrants from a spreadsheet or pasted text. Every line is read, listed as skipped, or the file is refused."""

import re
import unicodedata
from collections import Counter

import msgspec

from uploads.decoding import decode
from uploads.errors import Skipped, UnreadableFile, quotable
from uploads.formats import refuse_oversize
from uploads.roster_columns import HEADING_DEPTH, Layout, could_be_a_name, find_heading, find_layout, role
from uploads.tables import SEPARATORS, Row, find_separator, split_lines, split_rows
from uploads.workbooks import MAX_COLUMNS, Sheet, is_zip, read_sheets

WHOLE_LINE = "whole line"
MAX_NAME_LENGTH = 80
MAX_MEGABYTES = 5
MAX_UNPACKED_MEGABYTES = 20
MOST_ENTRANTS = 1000
MAX_LINES = 20_000
MAX_LISTED = 1000

_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_BULLET = re.compile(r"^(?:\d{1,4}[.)]\s*|[-*•]\s+)")
_SUFFIX = re.compile(r"(?i), ?(jr|sr|ii|iii|iv)\.?\s*$")
_TITLE = re.compile(
    r"(?i)\b(roster|sign[- ]?ups?|entrants|players|participants|entries|tournament|championships?|registrations?"
    r"|list|report|kerflip|(19|20)\d\d)\b|\w open\b|:$"
)
_NOTE = re.compile(
    r"(?i)#|//|(grand |sub)?totals?\b|count\b|\d+ (players|entrants|rows|names|records)\b|(notes?|source):"
    r"|(exported|generated|printed|updated|last updated)\b|page \d"
)
_MARKUP = re.compile(r"</\w+>|&(nbsp|amp|#\d+);|\*\*.+\*\*")
# UTF-8 that some program read as Windows-1252 and saved again: "ZoÃ«".
_GARBLED = re.compile("\ufffd|[ÃÂ][\xa1-\xbf‰–œ˜]|â€")


class RosterRow(msgspec.Struct, frozen=True):
    line: int
    name: str
    group: str


class Roster(msgspec.Struct, frozen=True):
    """`columns` may be given back as `name_column` or `group_column`. `warnings` are guesses for a preview to show."""

    entrants: tuple[RosterRow, ...]
    skipped: tuple[Skipped, ...]
    columns: tuple[str, ...]
    warnings: tuple[str, ...] = ()


def read_roster(data: bytes, name_column: str | None = None, group_column: str | None = None) -> Roster:
    """Read a roster, or raise `UnreadableFile`. Namesakes are all kept.

    A column is chosen by its heading or its number. An empty `group_column` means no groups.
    A `name_column` of `WHOLE_LINE` takes each line as one name.
    """
    refuse_oversize(data, MAX_MEGABYTES)
    workbook = is_zip(data)
    sheet, skipped, warnings = _workbook(data, name_column) if workbook else _text(data, name_column)
    rows = [Row(row.line, tuple(map(_tidy, row.cells[:MAX_COLUMNS]))) for row in sheet.rows]
    if not (rows := [row for row in rows if row.filled]):
        raise _no_entrants([])
    if name_column == WHOLE_LINE:  # for a list such as `Smith, John`, whose commas part no columns
        rows, name_column = [Row(row.line, (" ".join(row.filled),)) for row in rows], None
    layout = find_layout(rows, name_column, group_column)
    merged_groups = _merged_groups(sheet, rows, layout)
    entrants: list[RosterRow] = []
    for row in rows:
        if row is layout.heading:
            if not any(map(role, row.cells)):
                skipped.append(Skipped(row.line, quotable(row.text), "taken as the column headings"))
            continue
        name = _BULLET.sub("", " ".join(filter(None, map(row.cell, layout.names))))
        group = "" if layout.group is None else row.cell(layout.group) or merged_groups.get(row.line, "")
        why = _not_an_entrant(row, layout, first=not entrants) or _objection(name, group)
        if not why and not workbook and layout.heading and any(row.cells[len(layout.heading.cells) :]):
            why = "more cells than headings; put a name that has a comma in quotes"
        if why:
            skipped.append(Skipped(row.line, quotable(row.text), why))
        else:
            entrants.append(RosterRow(row.line, name, group))
            if not all(map(row.cell, layout.names)):
                warnings.append(f"Line {row.line} has only half a name: {name}.")
    if not entrants:
        raise _no_entrants(skipped)
    if len(entrants) > MOST_ENTRANTS or len(skipped) > MAX_LISTED:
        raise UnreadableFile(
            "too_many_entrants",
            f"The file has {len(entrants):,} entrants and {len(skipped):,} other lines. "
            f"Cut it to at most {MOST_ENTRANTS:,} entrants, and remove the rest.",
        )
    if not layout.heading:
        warnings.append(f"No headings were found, so the first entrant is {entrants[0].name}.")
    return Roster(tuple(entrants), tuple(skipped), layout.columns, (*warnings, *layout.warnings, *_repeats(entrants)))


def _workbook(data: bytes, name_column: str | None) -> tuple[Sheet, list[Skipped], list[str]]:
    """Take the first sheet that has a heading for names, or else the first."""
    sheets = read_sheets(data, MAX_UNPACKED_MEGABYTES, MAX_LINES) or [Sheet("", [])]
    chosen = next((sheet for sheet in sheets if find_heading(sheet.rows, name_column)), sheets[0])
    why = f'a whole sheet; only "{quotable(chosen.title)}" was read'
    return chosen, [Skipped(1, quotable(sheet.title), why) for sheet in sheets if sheet is not chosen], []


def _text(data: bytes, name_column: str | None) -> tuple[Sheet, list[Skipped], list[str]]:
    text, guessed = decode(data)
    if re.match(r'\s*[\[{]\s*["{]', text):
        raise UnreadableFile("unsupported_format", "This file is JSON. Upload the roster as CSV, XLSX or plain text.")
    lines = split_lines(text, MAX_LINES)
    warnings = [f"The file is not Unicode, and was read as {guessed}. Check the accented letters."] if guessed else []
    return (
        Sheet("", list(split_rows(lines, None if name_column == WHOLE_LINE else _separator(lines, name_column)))),
        [],
        warnings,
    )


def _separator(lines: list[str], name_column: str | None) -> str | None:
    """The headings show the separator best, since names and titles may hold commas."""
    top = lines[: 4 * HEADING_DEPTH]
    known = {}
    for separator in SEPARATORS:
        heading = find_heading(list(split_rows(top, separator)), name_column)
        if heading and len(heading.cells) > 1:
            known[separator] = sum(role(cell) is not None for cell in heading.cells)
    if known:
        return max(known, key=known.__getitem__)
    heading = find_heading(list(split_rows(top, None)), name_column)
    start = heading.line if heading else 0
    body = [_SUFFIX.sub("", line[:500]) for line in lines[start:] if line.strip()] or [""]
    if heading and heading.cells[0].casefold().endswith("name"):
        body = [line.replace(", ", " ") for line in body]  # Under a lone "Name", "Arden, Zoë" is one name.
    # A separator on even one line makes columns, so that "Sue, Riverside" is asked about and never taken as a name.
    names = "\n".join(line for line in body if not _TITLE.search(line) and not _NOTE.match(line))
    unquoted = re.sub(r'"[^"\n]*"', "", names)
    return find_separator(body) or next((separator for separator in SEPARATORS if separator in unquoted), None)


def _tidy(cell: str) -> str:
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", cell).split()))


def _merged_groups(sheet: Sheet, rows: list[Row], layout: Layout) -> dict[int, str]:
    """A group that is merged down several rows belongs to each of them."""
    last_lines = {merge.first: merge.last for merge in sheet.merges if merge.column == layout.group}
    groups, group, last = {}, "", 0
    for row in rows:
        if layout.group is not None and row.line in last_lines:
            group, last = row.cell(layout.group), last_lines[row.line]
        if row.line <= last:
            groups[row.line] = group
    return groups


def _not_an_entrant(row: Row, layout: Layout, first: bool) -> str:
    if heading := layout.heading:
        if row.line < heading.line:
            return "above the column headings"
        if row.filled == heading.filled:
            return "the column headings again"
    elif first and len(row.filled) == 1 and _TITLE.search(row.text):
        return "a title"
    label = row.filled[0]
    if _NOTE.match(label) and not re.fullmatch(r"#\d+|(?i:count) [^\W\d].*", label):
        is_group = layout.group is not None and label == row.cell(layout.group)
        return "" if is_group and could_be_a_name(row.cell(layout.names[0])) else "a note or a total"
    return ""


def _objection(name: str, group: str) -> str:
    if not name:
        return "no name"
    if not could_be_a_name(name) or name.startswith(("#", "=")):
        return "not a name: a number, an address or a formula"
    if name.count('"') % 2:
        return "a quotation mark in the name is never closed"
    if _MARKUP.search(name):
        return "the name has HTML or Markdown in it; type it again"
    for label, text in (("name", name), ("group", group)):
        if len(text) > MAX_NAME_LENGTH:
            return f"the {label} is over {MAX_NAME_LENGTH} characters"
        if any(unicodedata.category(character) in ("Cc", "Cs") for character in text):
            return f"the {label} has a control character"
        if _GARBLED.search(text):
            return f"the {label} has garbled letters; type it again"
    return ""


def _repeats(entrants: list[RosterRow]) -> list[str]:
    counts = Counter((entrant.name, entrant.group) for entrant in entrants)
    return [f"{name} is listed {count} times with the same group." for (name, _), count in counts.items() if count > 1]


def _no_entrants(skipped: list[Skipped]) -> UnreadableFile:
    example = f' Line {skipped[-1].line}, "{skipped[-1].text}", was skipped: {skipped[-1].why}.' if skipped else ""
    return UnreadableFile("no_entrants", f"The file has no entrants. Put one name on each line.{example}")
