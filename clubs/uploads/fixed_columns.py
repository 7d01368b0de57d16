"""Text whose columns are lined up with spaces, as other programs write it. It is cut by its headings, or refused."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from clubs.uploads.errors import UnreadableFile, quotable
from clubs.uploads.headings import HEADING_DEPTH, NAME_ROLES, role
from clubs.uploads.roster_cells import without_bullet
from clubs.uploads.roster_lines import NOTE
from clubs.uploads.tables import Row

_CELL = re.compile(r"\S+(?: \S+)*")
_GAP = re.compile(r"(?<=[^\s,]) {2,}(?=[^\s,])")
_NAME_AND_NUMBERS = re.compile(r"[^\W\d_] +[-+]?\d+ +[-+]?\d+( |$)|[^\W\d_] {2,}\d{3,4}$|^\d+ +\D+ \d{3,4}$")
# The first line of a Scrabble ratings file (.tou), and a player's line in a chess report (.trf).
_KNOWN_RECORD = re.compile(r"\*M\d\d?\.\d\d?\.\d|001 [ \d]{3}\d ")
_SEPARATED = re.compile(r"[\t;|]")
_LONGEST_LINE = 500


def rows_under_headings(lines: Sequence[str]) -> list[Row] | None:
    """None if no line has lined-up headings, with one for the names."""
    for number, line in enumerate(lines[: 4 * HEADING_DEPTH], 1):
        spans = list(_headings(line[:_LONGEST_LINE]))
        if len(spans) > 1 and any(role(line[start:end]) in NAME_ROLES for start, end in spans):
            return _cut(lines, number, spans)
    return None


def _headings(line: str) -> Iterator[tuple[int, int]]:
    """Two spaces part headings. So does one between known headings, as in "No. Name"."""
    if "  " not in line.strip() or _SEPARATED.search(line) or role(line):
        return
    for cell in _CELL.finditer(line):
        if role(cell[0]) or not all(map(role, cell[0].split())):
            yield cell.span()
        else:
            yield from (word.span() for word in re.compile(r"\S+").finditer(line, *cell.span()))


def _cut(lines: Sequence[str], heading_line: int, spans: list[tuple[int, int]]) -> list[Row]:
    numbered = {number: line for number, line in enumerate(lines, 1) if line.strip()}
    records = {number: line for number, line in numbered.items() if number >= heading_line and _is_record(line)}
    edges = [0, *(_edge(records, end, start) for (_, end), (start, _) in pairwise(spans)), None]
    return [
        Row(number, tuple(line[start:end].strip() for start, end in pairwise(edges)) if number in records else (line,))
        for number, line in numbered.items()
    ]


def _is_record(line: str) -> bool:
    is_note = NOTE.match(line.strip()) and not _GAP.search(line)
    return any(map(str.isalnum, line)) and not is_note


def _edge(records: dict[int, str], after: int, before: int) -> int:
    """The last place between two headings where every line has a space. In a name, it would cut that in two."""
    for place in range(before - 1, after - 1, -1):
        crossing = [number for number, line in records.items() if line[place : place + 1].strip()]
        if not crossing:
            splitting = [number for number, line in records.items() if _splits_words(line, place, before)]
            if splitting:
                raise _refusal(splitting[0], records[splitting[0]])
            return place
    raise _refusal(crossing[0], records[crossing[0]])


def _splits_words(line: str, place: int, next_heading: int) -> bool:
    """Text starts under its heading. Only numbers, which are lined up on the right, may start before it."""
    return any(map(str.isalpha, line[place:next_heading])) and line[place - 1 : place].isalpha()


def refuse_records(lines: Mapping[int, str]) -> None:
    """With no headings to go by, a program's header lines cannot be told from its players."""
    numbered = {number: line[:_LONGEST_LINE].rstrip() for number, line in lines.items() if not _SEPARATED.search(line)}
    starts = {number: _column_starts(line) for number, line in numbered.items()}
    shared = Counter(start for each in starts.values() for start in each)
    with_numbers = [number for number, line in numbered.items() if _NAME_AND_NUMBERS.search(line) and "," not in line]
    for number, line in numbered.items():
        is_lined_up = "   " in without_bullet(line.strip()) and any(shared[start] > 1 for start in starts[number])
        if is_lined_up or _KNOWN_RECORD.match(line) or (len(with_numbers) > 1 and number == with_numbers[0]):
            raise _refusal(number, line)


def _column_starts(line: str) -> list[int]:
    """Where text starts after a gap, and where a number ends."""
    text = without_bullet(line.lstrip())
    margin = len(line) - len(text)
    cells = [cell for gap in _GAP.finditer(text) if (cell := re.compile(r"\d+|\S").match(text, gap.end()))]
    return [margin + cell.end() for cell in cells]


def _refusal(number: int, line: str) -> UnreadableFile:
    return UnreadableFile(
        "unsupported_format",
        f"This looks like another program's file, with columns that cannot be told apart: see line {number}, "
        f'"{" ".join(quotable(line).split())}". Export the players from it as CSV, or paste just their names.',
    )
