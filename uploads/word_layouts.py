"""Find the entries of a word list in its layout: lines, a column, a grid or JSON."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from uploads.decoding import decode
from uploads.errors import UnreadableFile, too_many_lines
from uploads.tables import Row, find_separator, split_rows
from uploads.workbooks import is_workbook, read_sheets

MAX_ENTRIES = 1_000_000
MAX_UNPACKED_MEGABYTES = 150
TITLE = "a title or heading"

# The line, the text that starts with the word, and why the layout alone rules it out ("" if it does not).
Entry = tuple[int, str, str]

_HEADING = re.compile(r"(?i)\W*((valid|playable|head)[ _]?)?(words?|word[ _]?list|entry|term|lemma)\W*")
_OTHER_HEADING = re.compile(r"(?i)\W*(definitions?|meanings?|length|score|points|notes?|no|id|rank|alphagram)\W*")
_COMMENT = ("#", "//", ";", "%", "--")
_AROUND_JSON = ("```", "//", "#")
_JSON_START = re.compile(r'\s*(\[\s*["{\[\]]|\{\s*["}])')
_NUMBERING = re.compile(r"^(?:\d+[.):]?|[-•])\s+")
_PIECES = re.compile(r"[\s,;]+")
_WORD = re.compile(r"[^\W\d_][\w'’-]*")
_STEM = re.compile(r"[\w'’.-]+/\S*[A-Z\d]\S*(\s.*)?")
_DEFINING_WORDS = frozenset({"a", "an", "the", "to", "of", "or"})
_SAMPLE = 500


class Reading(NamedTuple):
    """What has changed from release to release in which words a file gives.

    `marks` may follow a word as the compiler's note on it. `layout_marks` are those known while finding the layout.
    """

    marks: str
    layout_marks: str
    refuses_stems: bool

    def is_bare_word(self, text: str) -> bool:
        return bool(_WORD.fullmatch(text.rstrip(self.layout_marks)))


def read_entries(data: bytes, encoding: str | None, reading: Reading) -> list[Entry]:
    found = _workbook_entries(data, reading) if is_workbook(data) else _text_entries(data, encoding, reading)
    entries = list(islice(found, MAX_ENTRIES + 1))
    if len(entries) > MAX_ENTRIES:
        raise too_many_lines(MAX_ENTRIES)
    return entries


def _workbook_entries(data: bytes, reading: Reading) -> Iterator[Entry]:
    """Read the sheets that have a Word heading, or else the longest, since another may hold only notes."""
    sheets = read_sheets(data, MAX_UNPACKED_MEGABYTES, MAX_ENTRIES)
    headed = [sheet for sheet in sheets if _heading(sheet.rows, reading)]
    chosen = headed or sorted(sheets, key=lambda sheet: -len(sheet.rows))[:1]
    for sheet in sheets:
        if sheet in chosen:
            yield from _table_entries(sheet.rows, reading)
        else:
            yield 1, sheet.title, 'a whole sheet, left out because it has no "Word" heading'


def _text_entries(data: bytes, encoding: str | None, reading: Reading) -> Iterator[Entry]:
    lines = decode(data, encoding, 2 * MAX_ENTRIES).lines
    if _JSON_START.match("".join(line[:100] for line in lines[:50] if not line.startswith(_AROUND_JSON))):
        return _json_entries("\n".join("" if line.startswith(_AROUND_JSON) else line for line in lines))
    if reading.refuses_stems and _is_hunspell(lines):
        raise UnreadableFile(
            "unsupported_format",
            "This file is a Hunspell dictionary, which holds stems without their plurals and endings. "
            "Expand it to one word a line, and upload that.",
        )
    return _table_entries(list(split_rows(lines, find_separator(lines))), reading)


def _is_hunspell(lines: list[str]) -> bool:
    """Its first line may be a count. Without one, a stray "AC/DC" must not condemn a list of whole words."""
    sample = [line[:200].strip() for line in lines[:: 1 + len(lines) // _SAMPLE] if line.strip()]
    stems = sum(bool(_STEM.fullmatch(line)) for line in sample)
    return stems > (0 if lines[0].strip().isdigit() else max(1, len(sample) // 10))


def _json_entries(text: str) -> Iterator[Entry]:
    """JSON has no lines to speak of, so an entry is numbered by its place in the list."""
    try:
        value = json.loads(text)
    except (ValueError, RecursionError) as error:
        where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise UnreadableFile(
            "damaged_file", f'The JSON is not valid{where}. It should look like ["NOSE", "HORSE"].'
        ) from None
    if isinstance(value, dict):
        value = _json_list(value)
    for place, item in enumerate(value, 1):
        if isinstance(item, dict):
            item = next((field for key, field in item.items() if _HEADING.fullmatch(key)), None)
        if isinstance(item, str):
            yield place, item.strip(), ""
        else:
            yield place, "" if isinstance(item, list) else json.dumps(item)[:80], "not a word"


def _json_list(value: dict[str, object]) -> list[object]:
    """An object either wraps the list, or has the words as its keys."""
    lists = {key: field for key, field in value.items() if isinstance(field, list)}
    if len(lists) < len(value) or len(lists) == 1:
        for key, field in lists.items():
            if len(lists) == 1 or _HEADING.fullmatch(key):
                return field
    if len({type(field) for field in value.values()}) > 1 or (len(value) < 3 and value):
        raise UnreadableFile("word_column_unclear", 'The JSON has no clear list of words. Use ["NOSE", "HORSE"].')
    if lists and all(len(key) < 3 for key in lists):
        return [item for field in lists.values() for item in field]
    return [f"{key}*" if field is False else key for key, field in value.items()]


def _table_entries(rows: list[Row], reading: Reading) -> Iterator[Entry]:
    if heading := _heading(rows, reading):
        start, column = heading
        yield from ((row.line, row.text, TITLE) for row in rows[:start] if not _is_comment(row))
        if len(rows[start].filled) == 1:  # It could have been the word WORD, so say that it was left out.
            yield rows[start].line, rows[start].text, TITLE
        rows = [row for row in rows[start + 1 :] if row.cells != rows[start].cells or len(row.cells) == 1]
    rows = [row for row in rows if not _is_comment(row)]
    if not heading:
        start = _count_titles(rows, reading)
        yield from ((row.line, row.text, TITLE) for row in rows[:start])
        rows = rows[start:]
        if _is_grid(rows[:_SAMPLE], reading):
            yield from ((row.line, piece, "") for row in rows for piece in _pieces(row))
            return
        column = _first_column_of_words(rows[:_SAMPLE])
    for row in rows:
        if cell := row.cell(column):
            yield row.line, cell if cell[0].isalpha() else _NUMBERING.sub("", cell), ""
        else:
            yield row.line, row.text, "nothing in the column of words"


def _is_comment(row: Row) -> bool:
    return row.cells[0].startswith(_COMMENT)


def _heading(rows: list[Row], reading: Reading) -> tuple[int, int] | None:
    """Find the row and column of a Word heading, and tell it from the entry WORD."""
    for index, row in enumerate(rows[:10]):
        for column, cell in enumerate(row.cells):
            if not _HEADING.fullmatch(cell):
                continue
            if any(_OTHER_HEADING.fullmatch(other) for other in row.cells):
                return index, column
            if any(reading.is_bare_word(above.cell(column)) for above in rows[:index]):
                continue
            below = rows[index + 1].cell(column) if index + 1 < len(rows) else cell
            in_order = cell.lower() <= below.lower() and cell[1:].isupper() == below[1:].isupper()
            if not in_order or cell.istitle() != below.istitle():
                return index, column
    return None


def _count_titles(rows: list[Row], reading: Reading) -> int:
    """Count the opening rows that a blank line, or their lack of columns, sets apart from the list."""
    body = rows[:_SAMPLE]
    has_columns = 2 * sum(len(row.filled) > 1 for row in body) > len(body)
    count = 0
    for index, row in enumerate(rows[: min(10, len(rows) - 2)]):
        first = row.filled[0]
        if reading.is_bare_word(first) and (len(row.filled) > 1 or not first.istitle()):
            break
        following = rows[index + 1]
        set_apart = following.line > row.line + 1 and rows[index + 2].line == following.line + 1
        word, _, rest = first.partition(" ")
        defined = word.isupper() and rest.lstrip("-:=[( ")[:1].islower()
        if (set_apart and not defined) or (has_columns and len(row.filled) == 1):
            count = index + 1
    return count


def _pieces(row: Row) -> Iterator[str]:
    for cell in row.cells:
        yield from (piece.strip('"') for piece in _PIECES.split(cell, MAX_ENTRIES) if piece)


def _is_grid(rows: list[Row], reading: Reading) -> bool:
    """Tell several words on each line from a word followed by its definition."""
    lines = [list(islice(_pieces(row), _SAMPLE)) for row in rows]
    several = [line for line in lines if len(line) > 1]
    pieces = [piece for line in several for piece in line]
    if not pieces or 2 * len(several) < len(lines):
        return False
    bare = [piece for piece in pieces if reading.is_bare_word(piece)]
    capitals = sum(piece.isupper() for piece in bare)
    if len(bare) < 0.95 * len(pieces) or 0.1 * len(bare) < capitals < 0.9 * len(bare):
        return False
    if len(lines) == 1:
        return True
    defining = sum(not _DEFINING_WORDS.isdisjoint(map(str.lower, line[1:])) for line in several)
    if defining > max(1, len(several) // 10) or len(set(pieces)) < 0.8 * len(pieces):
        return False
    in_columns = all(" " not in cell for row in rows for cell in row.cells)
    if len(pieces) >= 2.5 * len(several) and (in_columns or all(len(row.filled) == 1 for row in rows)):
        return True
    if not in_columns and any(len(row.filled) > 1 for row in rows):
        return False
    raise UnreadableFile(
        "word_column_unclear",
        f"Line {rows[0].line} and those after it hold two words each, and it is not clear whether both count. "
        'Put one word on each line, or head the right column "Word".',
    )


def _first_column_of_words(rows: list[Row]) -> int:
    """Pass over columns of row numbers, and empty ones."""
    for column in range(min(20, max((len(row.cells) for row in rows), default=0))):
        if 2 * sum(bool(re.search(r"[^\W\d_]", row.cell(column))) for row in rows) >= len(rows):
            return column
    return 0
