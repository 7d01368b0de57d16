"""Tell which columns of a roster hold the names and the groups, or ask."""

import re
from typing import NamedTuple

from uploads.errors import UnreadableFile, quotable
from uploads.tables import Row

HEADING_DEPTH = 30

_OWNER = r"(?:(?:your|player|entrant|participant|student|pupil|member|competitor|attendee|child)s?)?"
_GROUP = r"(?:group|club|school|team)"
# Matched against a heading's letters alone, so "First name", "first_name" and "FirstName *" are one heading.
_ROLES = {
    "full": re.compile(
        rf"(?:whatis)?{_OWNER}(?:full|firstandlast|firstlast)?names?|nameof(?:the)?{_OWNER}"
        r"|(?:player|entrant|participant|student|pupil|member|competitor|attendee)s?|nom|nombre|naam"
    ),
    "first": re.compile(rf"{_OWNER}(?:(?:first|given)(?:names?)?|forenames?|fname|vorname|prénom|voornaam)"),
    "last": re.compile(rf"{_OWNER}(?:last(?:name|initial)?|familyname|surname|lname|nachname|apellidos?|achternaam)"),
    "group": re.compile(rf"(?:your|home|nameof)?{_GROUP}(?:or|{_GROUP})*(?:name)?|affiliation|organi[sz]ation|verein"),
    "other": re.compile(r"email(?:address)?|phone|timestamp|paid|no|id|number|age|grade|rating|notes?|date"),
}
_NUMBERED = re.compile(r"(?i)(?:column )?([1-9][0-9]{0,2})")


class Layout(NamedTuple):
    """`names` are the columns joined into a name. `heading` is None when the entrants begin at once."""

    heading: Row | None
    columns: tuple[str, ...]
    names: tuple[int, ...]
    group: int | None
    warnings: tuple[str, ...] = ()


def role(heading: str) -> str | None:
    if len(heading) > 100 or any(map(str.isdigit, heading)):
        return None
    letters = "".join(filter(str.isalpha, re.sub(r"\(.*?\)", "", heading))).casefold()
    return next((name for name, pattern in _ROLES.items() if pattern.fullmatch(letters)), None)


def could_be_a_name(cell: str) -> bool:
    return "@" not in cell and sum(map(str.isalpha, cell)) > max(0, sum(map(str.isdigit, cell)) - 3)


def find_heading(rows: list[Row], chosen: str | None = None) -> Row | None:
    """The row that names the most known columns, so that a title such as "Players" is passed over."""
    top = rows[:HEADING_DEPTH]
    if chosen and (row := next((row for row in top if _key(chosen) in map(_key, row.cells)), None)):
        return row
    best, best_score = None, 0
    for index, row in enumerate(top):
        roles = [role(cell) for cell in row.filled]
        score = sum(name is not None for name in roles)
        if score < 2 and {"full", "first", "last"}.isdisjoint(roles) and (index or roles != ["group"]):
            continue
        if len(roles) == 1 and any(len(above.filled) > 1 for above in top[:index]):
            continue
        score = 2 * score + (len(roles) > 1)
        if score > best_score:
            best, best_score = row, score
    return best


def find_layout(rows: list[Row], name_column: str | None, group_column: str | None) -> Layout:
    heading = find_heading(rows, name_column)
    body = [row for row in rows if not heading or row.line > heading.line]
    if heading and len(heading.filled) == 1 and not name_column and _is_title(heading, body):
        heading = None
    width = max(len(row.cells) for row in ([heading] if heading else body))
    columns = tuple(_label(heading, column) for column in range(width))
    shown = tuple(label for column, label in enumerate(columns) if _is_used(column, heading, body))
    roles = [role(cell) for cell in heading.cells] if heading else []
    if name_column:
        names: tuple[int, ...] = (_chosen(name_column, columns, shown, "name_column_unclear"),)
    elif not (names := _name_columns(heading, roles, body) if heading else _only_text_column(body, width)):
        raise _unclear(shown if heading else _first_full_row(body) or shown)
    if group_column is not None:
        group = _chosen(group_column, columns, shown, "group_column_unclear") if group_column else None
        return Layout(heading, shown, names, group)
    groups = [column for column, name in enumerate(roles) if name == "group" and column not in names]
    groups.sort(key=lambda column: _key(columns[column]) != "group")
    warnings = tuple(
        f'The groups are taken from "{columns[groups[0]]}", not from "{columns[other]}".' for other in groups[1:2]
    )
    return Layout(heading, shown, names, groups[0] if groups else None, warnings)


def _key(label: str) -> str:
    return " ".join(quotable(label).split()).casefold()


def _label(heading: Row | None, column: int) -> str:
    """A column goes by its heading, or by its number if the heading is missing or repeated."""
    if heading and heading.cells[column] and heading.cells[column] not in heading.cells[:column]:
        return " ".join(quotable(heading.cells[column]).split())
    return f"Column {column + 1}"


def _is_used(column: int, heading: Row | None, body: list[Row]) -> bool:
    return bool(heading and heading.cells[column]) or any(row.cell(column) for row in body)


def _is_title(heading: Row, body: list[Row]) -> bool:
    """A lone "Players" above several columns of text does not say which of them holds the names."""
    return 2 * sum(sum(map(could_be_a_name, row.cells)) > 1 for row in body) > len(body)


def _holds_names(column: int, body: list[Row]) -> bool:
    cells = [row.cell(column) for row in body if row.cell(column)]
    return 2 * sum(map(could_be_a_name, cells)) > len(cells)


def _name_columns(heading: Row, roles: list[str | None], body: list[Row]) -> tuple[int, ...]:
    full, first, last = ([i for i, name in enumerate(roles) if name == kind] for kind in ("full", "first", "last"))
    if len(full) > 1 or (first and last):  # "Player" may head a column of numbers beside "Name".
        full = [column for column in full if _holds_names(column, body)]
    if max(len(full), len(first), len(last)) > 1:
        return ()
    if first and last:
        return first[0], last[0]
    if full and (first or last):
        if _key(heading.cells[full[0]]).startswith("full"):
            return (full[0],)
        return (first[0], full[0]) if first else (full[0], last[0])
    if full:
        return (full[0],)
    # First names alone will do, but only if no other column could hold the rest.
    unknown = any(cell and name is None for cell, name in zip(heading.cells, roles, strict=True))
    return () if unknown else tuple(first)


def _only_text_column(body: list[Row], width: int) -> tuple[int, ...]:
    table = [row for row in body if len(row.filled) > 1]
    if 2 * len(table) <= len(body):
        table = body
    text = tuple(column for column in range(width) if any(could_be_a_name(row.cell(column)) for row in table))
    return text if len(text) == 1 else ()


def _first_full_row(body: list[Row]) -> tuple[str, ...]:
    """Headings that mean nothing to us are still how the director knows the columns."""
    row = max(body[:HEADING_DEPTH], key=lambda row: min(2, len(row.filled)), default=None)
    if row is None or not all(map(could_be_a_name, row.filled)):
        return ()
    return tuple(_label(row, column) for column, cell in enumerate(row.cells) if cell)


def _chosen(label: str, columns: tuple[str, ...], shown: tuple[str, ...], code: str) -> int:
    keys = [_key(column) for column in columns]
    if _key(label) in keys:
        return keys.index(_key(label))
    if (number := _NUMBERED.fullmatch(label.strip())) and int(number[1]) <= len(columns):
        return int(number[1]) - 1
    detail = f'There is no column "{quotable(label)}". Choose one of: {_listed(shown)}.'
    raise UnreadableFile(code, detail, {"columns": list(shown)})


def _listed(columns: tuple[str, ...]) -> str:
    return ", ".join(f'"{column}"' for column in columns[:20])


def _unclear(columns: tuple[str, ...]) -> UnreadableFile:
    return UnreadableFile(
        "name_column_unclear",
        f"It is not clear which column holds the names. Choose one of: {_listed(columns)}. "
        'If these are not headings, add a first line such as "Name,Group", or just "Name" if each line is one name.',
        {"columns": list(columns)},
    )
