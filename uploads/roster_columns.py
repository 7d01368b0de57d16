"""Tell which columns of a roster hold the names and what goes with them, or ask."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from uploads.errors import UnreadableFile, quotable
from uploads.headings import HEADING_DEPTH, Role, find_heading, folded, mentions_a_group, role
from uploads.tables import Row

_NUMBERED = re.compile(r"(?i)(?:column )?([1-9][0-9]{0,2})")


class Choices(NamedTuple):
    """Columns by heading or by number. None leaves one to be found, and "" says that there is none."""

    name: str | None
    group: str | None
    member: str | None
    division: str | None


@dataclass(frozen=True)
class Table:
    """`heading` is None when the entrants begin at once."""

    heading: Row | None
    body: list[Row]

    @property
    def width(self) -> int:
        return len(self.heading.cells) if self.heading else max(len(row.cells) for row in self.body)

    @property
    def headings(self) -> tuple[str, ...]:
        return self.heading.cells if self.heading else ()

    def label(self, column: int) -> str:
        """A column goes by its heading, or by its number if the heading is missing or repeated."""
        text = self.heading.cell(column) if self.heading else ""
        return quotable(text) if text and text not in self.headings[:column] else f"Column {column + 1}"

    def labels(self) -> tuple[str, ...]:
        rows = [self.heading, *self.body] if self.heading else self.body
        return tuple(self.label(column) for column in range(self.width) if any(row.cell(column) for row in rows))

    def columns_of(self, wanted: Role) -> list[int]:
        return [column for column, heading in enumerate(self.headings) if role(heading) == wanted]

    def values(self, column: int) -> list[str]:
        return [row.cell(column) for row in self.body if row.cell(column)]


class Layout(NamedTuple):
    """`names` are the columns joined into a name."""

    table: Table
    names: tuple[int, ...]
    group: int | None
    member: int | None
    division: int | None
    statuses: list[int]

    def unused(self) -> tuple[str, ...]:
        columns = [*self.names, self.group, self.member, self.division, *self.statuses]
        used = {self.table.label(column) for column in columns if column is not None}
        return tuple(label for label in self.table.labels() if label not in used)


def could_be_a_name(cell: str) -> bool:
    return "@" not in cell and sum(map(str.isalpha, cell)) > max(0, sum(map(str.isdigit, cell)) - 3)


def find_layout(rows: list[Row], chosen: Choices) -> Layout:
    table = _find_table(rows, chosen.name)
    names = (_named(table, chosen.name, "name"),) if chosen.name else _name_columns(table)
    if not names:
        raise _unclear(table)

    def column(kind: str, choice: str | None, candidates: list[int]) -> int | None:
        if choice is None:
            return next((candidate for candidate in candidates if candidate not in names), None)
        return _named(table, choice, kind) if choice else None

    return Layout(
        table,
        names,
        column("group", chosen.group, _group_columns(table)),
        column("member", chosen.member, table.columns_of("member")),
        column("division", chosen.division, table.columns_of("division")),
        table.columns_of("status"),
    )


def _find_table(rows: list[Row], name_column: str | None) -> Table:
    heading = find_heading(rows, name_column)
    if heading is None:
        return Table(None, rows)
    body = [row for row in rows if row.line > heading.line]
    # A lone "Players" above several columns of text is a title: it does not say which of them holds the names.
    with_several = sum(sum(map(could_be_a_name, row.cells)) > 1 for row in body)
    is_title = len(heading.filled) == 1 and not name_column and 2 * with_several > len(body)
    return Table(None if is_title else heading, body)


def _name_columns(table: Table) -> tuple[int, ...]:
    if not table.heading:
        return _only_text_column(table)
    full = table.columns_of("full")
    first = table.columns_of("first")
    last = table.columns_of("last")
    if len(full) > 1 or (first and last):  # "Player" may head a column of numbers beside "Name".
        full = [column for column in full if _mostly_names(table.values(column))]
    if max(len(full), len(first), len(last)) > 1:
        return ()
    if first and last:
        return first[0], last[0]
    if full and folded(table.headings[full[0]]).startswith("full"):
        return (full[0],)
    if full:
        return tuple(first + full + last)
    # First names alone will do, but only if no other column could hold the rest.
    return tuple(first) if all(map(role, table.heading.filled)) else ()


def _mostly_names(cells: list[str]) -> bool:
    return 2 * sum(map(could_be_a_name, cells)) > len(cells)


def _only_text_column(table: Table) -> tuple[int, ...]:
    rows = [row for row in table.body if len(row.filled) > 1]
    if 2 * len(rows) <= len(table.body):
        rows = table.body
    text = tuple(column for column in range(table.width) if any(could_be_a_name(row.cell(column)) for row in rows))
    return text if len(text) == 1 else ()


def _group_columns(table: Table) -> list[int]:
    """The likeliest comes first."""
    plain = sorted(table.columns_of("group"), key=lambda column: folded(table.headings[column]) != "group")
    mentioned = [column for column, text in enumerate(table.headings) if not role(text) and mentions_a_group(text)]
    answers = {"yes", "no", "y", "n", "true", "false"}
    return plain + [column for column in mentioned if not answers.issuperset(map(folded, table.values(column)))]


def _named(table: Table, choice: str, kind: str) -> int:
    for column in range(table.width):
        if folded(table.label(column)) == folded(choice):
            return column
    if (number := _NUMBERED.fullmatch(choice.strip())) and int(number[1]) <= table.width:
        return int(number[1]) - 1
    detail = f'There is no column "{quotable(choice)}". Choose one of: {_listed(table.labels())}.'
    raise UnreadableFile(f"{kind}_column_unclear", detail, table.labels())


def _listed(columns: tuple[str, ...]) -> str:
    return ", ".join(f'"{column}"' for column in columns[:20])


def _unclear(table: Table) -> UnreadableFile:
    columns = table.labels()
    if not table.heading:  # Headings that mean nothing to us are still how the director knows the columns.
        row = max(table.body[:HEADING_DEPTH], key=lambda row: min(2, len(row.filled)))
        if all(map(could_be_a_name, row.filled)):
            columns = Table(row, []).labels()
    return UnreadableFile(
        "name_column_unclear",
        f"It is not clear which column holds the names. Choose one of: {_listed(columns)}. "
        'If these are not headings, add a first line such as "Name,Group", or just "Name" if each line is one name.',
        columns,
    )
