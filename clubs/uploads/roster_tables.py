"""A roster as a table: its headings, if it has any, and the rows under them."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from clubs.uploads.errors import quotable
from clubs.uploads.heading_words import Role
from clubs.uploads.headings import HEADING_DEPTH, find_heading, folded, role
from clubs.uploads.roster_cells import could_be_a_name
from clubs.uploads.tables import Row


@dataclass(frozen=True)
class Table:
    """`heading` is None when the entrants begin at once."""

    heading: Row | None
    body: list[Row]

    @cached_property
    def width(self) -> int:
        return len(self.heading.cells) if self.heading else max(len(row.cells) for row in self.body)

    @property
    def headings(self) -> tuple[str, ...]:
        return self.heading.cells if self.heading else ()

    def heading_of(self, column: int) -> str:
        return self.heading.cell(column) if self.heading else ""

    def label(self, column: int) -> str:
        """A column goes by its heading, or by its number if the heading is missing or repeated."""
        text = self.heading_of(column)
        return quotable(text) if text and text not in self.headings[:column] else f"Column {column + 1}"

    @cached_property
    def filled_columns(self) -> list[int]:
        return [column for column in range(self.width) if self.heading_of(column) or self.values(column)]

    def columns_of(self, *wanted: Role) -> list[int]:
        """In the order of the roles."""
        return [column for each in wanted for column, heading in enumerate(self.headings) if role(heading) == each]

    def values(self, column: int) -> list[str]:
        return [row.cell(column) for row in self.body if row.cell(column)]


def find_table(rows: list[Row], named: Collection[str], has_headings: bool | None) -> Table:
    """`named` are headings that the director has given."""
    if has_headings is False:
        return Table(None, rows)
    heading = find_heading(rows, named)
    if heading is None:
        first = max(rows[:HEADING_DEPTH], key=lambda row: min(2, len(row.filled)))
        table = Table(first, [row for row in rows if row.line > first.line])
        return table if has_headings or _is_unlike_the_rest(first, table) else Table(None, rows)
    body = [row for row in rows if row.line > heading.line]
    # A lone "Players" above several columns of text is a title: it does not say which of them holds the names.
    with_several = sum(sum(map(could_be_a_name, row.cells)) > 1 for row in body)
    is_title = len(heading.filled) == 1 and not named and 2 * with_several > len(body)
    return Table(None if is_title else heading, body)


def _is_unlike_the_rest(first: Row, table: Table) -> bool:
    """Headings that mean nothing to us need proof that they are no entrant, such as one word above longer names."""
    columns = [(cell, table.values(column)) for column, cell in enumerate(first.cells) if cell]
    if len(columns) < 2 or any(folded(cell) in map(folded, below) for cell, below in columns):
        return False
    if table.columns_of("member", "group", "division", "rating"):
        return all(role(cell) or " " not in cell for cell in first.filled)
    return all(cell.isalpha() and len(below) > 1 and not any(map(str.isalpha, below)) for cell, below in columns)
