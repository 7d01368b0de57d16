"""Rows and cells, and splitting text into them."""

import csv
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

SEPARATORS = "\t;|,"
MAX_COLUMNS = 200
MAX_LINES_IN_A_ROW = 30
_QUOTED = re.compile(r'"[^"]*"')
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\t ]*', re.IGNORECASE)


class Row(NamedTuple):
    """A row with something in it. Its cells are trimmed, and `line` counts from 1."""

    line: int
    cells: tuple[str, ...]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        return ", ".join(self.filled)


class Merge(NamedTuple):
    """Cells merged down a column. Only the first line holds the value."""

    column: int
    first: int
    last: int


class Sheet(NamedTuple):
    """`hidden` are the lines that a spreadsheet does not show."""

    title: str
    rows: list[Row]
    merges: tuple[Merge, ...] = ()
    hidden: frozenset[int] = frozenset()


def find_separator(lines: Sequence[str]) -> str | None:
    """Return the separator that at least half the lines have outside quotes. A comma is the last resort."""
    if hint := _EXCEL_HINT.fullmatch(lines[0]):
        return hint[1] if hint[1] in SEPARATORS else None
    sample = [line[:2000] for line in lines[:500] if line.strip() and not line.startswith("#")]
    sample = _QUOTED.sub("", "\n".join(sample)).split("\n")
    counts = {separator: sum(separator in line for line in sample) for separator in SEPARATORS}
    best = max(counts, key=counts.__getitem__)
    return best if 2 * counts[best] >= len(sample) else None


def split_rows(lines: Sequence[str], separator: str | None) -> Iterator[Row]:
    """Yield the rows that are not blank. A stray quote spoils only its own line."""
    index = 1 if _EXCEL_HINT.fullmatch(lines[0]) else 0
    while index < len(lines):
        line = lines[index]
        cells = line.split(separator) if separator else [line]
        used = 1
        if '"' in line and (quoted := _quoted_row(lines[index : index + MAX_LINES_IN_A_ROW], separator)):
            cells, used = quoted
        row = Row(index + 1, tuple(map(str.strip, cells)))
        if any(row.cells):
            yield row
        index += used


def _quoted_row(lines: Sequence[str], separator: str | None) -> tuple[list[str], int] | None:
    """Read one row by CSV's rules, giving its cells and the lines that it took, or None if it breaks them."""
    delimiter = separator or "\x1f"
    tidied = (f"{line.rstrip(' ')}\n".replace(f'" {delimiter}', f'"{delimiter}') for line in lines)
    reader = csv.reader(tidied, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        cells = next(reader)
    except csv.Error:
        return None
    # Tab-separated files are often written without quoting, so two stray quotes must not swallow the rows between.
    if reader.line_num > 1 and separator in ("\t", None) and (not separator or any("\t" in cell for cell in cells)):
        return None
    return cells, reader.line_num
