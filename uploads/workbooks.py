"""Read the visible sheets of an XLSX, XLS or ODS workbook.

calamine reserves memory for every cell between a sheet's corners, so one stray cell can cost gigabytes, and a damaged
file can abort it. So it runs in a process of its own, with limits on memory and time.
"""

import io
import subprocess
import sys
import zipfile
from contextlib import suppress
from pathlib import Path

import msgspec
import python_calamine as calamine

from uploads.errors import SAVE_AS, UnreadableFile, too_many_lines
from uploads.tables import MAX_COLUMNS, Merge, Row, Sheet

MAX_SHEETS = 50
MAX_SECONDS = 60
MAX_CELL_LENGTH = 1000
_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


class _Answer(msgspec.Struct):
    sheets: list[Sheet] = []
    refusal: tuple[str, str] | None = None


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_OFFICE))


def read_sheets(data: bytes, unpacked_megabytes: int, max_rows: int) -> list[Sheet]:
    """Return the visible sheets that hold anything. A formula gives the value that was last saved for it."""
    command = [sys.executable, "-m", "uploads.workbooks", str(unpacked_megabytes), str(max_rows)]
    root = Path(__file__).parents[1]
    try:
        reader = subprocess.run(command, input=data, cwd=root, capture_output=True, check=True, timeout=MAX_SECONDS)
    except subprocess.SubprocessError as error:
        raise _too_large("has too many cells, or a stray one far from the rest") from error
    answer = msgspec.json.decode(reader.stdout, type=_Answer)
    if answer.refusal:
        raise UnreadableFile(*answer.refusal)
    return answer.sheets


def _answer(data: bytes, unpacked_megabytes: int, max_rows: int) -> _Answer:
    try:
        return _Answer(_sheets(data, unpacked_megabytes, max_rows))
    except UnreadableFile as error:
        return _Answer(refusal=(error.code, error.detail))
    except calamine.PasswordError:
        return _Answer(refusal=("unsupported_format", "The workbook has a password. Save it without one."))
    except (calamine.CalamineError, zipfile.BadZipFile):
        detail = f"The workbook is damaged, or has a stray cell very far from the rest. {SAVE_AS}"
        return _Answer(refusal=("damaged_file", detail))


def _sheets(data: bytes, unpacked_megabytes: int, max_rows: int) -> list[Sheet]:
    if data.startswith(_ZIP):
        _check_package(zipfile.ZipFile(io.BytesIO(data)), unpacked_megabytes)
    book = calamine.load_workbook(io.BytesIO(data))
    titles = [sheet.name for sheet in book.sheets_metadata if sheet.visible == calamine.SheetVisibleEnum.Visible]
    if len(titles) > MAX_SHEETS:
        raise _too_large(f"has over {MAX_SHEETS} sheets")
    sheets = [_sheet(book.get_sheet_by_name(title)) for title in titles]
    if sum(len(sheet.rows) for sheet in sheets) > max_rows:
        raise too_many_lines(max_rows)
    return [sheet for sheet in sheets if sheet.rows]


def _check_package(archive: zipfile.ZipFile, megabytes: int) -> None:
    if sum(part.file_size for part in archive.infolist()) > megabytes * 2**20:
        raise _too_large(f"unpacks to over {megabytes} MB")
    if not any(name.startswith("xl/") or name == "content.xml" for name in archive.namelist()):
        raise UnreadableFile("unsupported_format", f"This file is a ZIP archive or a document. {SAVE_AS}")


def _sheet(sheet: calamine.CalamineSheet) -> Sheet:
    if sheet.start is None:
        return Sheet(sheet.name, [])
    margin = [""] * sheet.start[1]  # calamine leaves out the empty columns on the left.
    rows = []
    for line, values in enumerate(sheet.iter_rows(), 1):
        if values.count("") < len(values):
            rows.append(Row(line, tuple(map(_cell_text, [*margin, *values][:MAX_COLUMNS]))))
    ranges = sheet.merged_cell_ranges or []
    merges = tuple(Merge(column, top + 1, bottom + 1) for (top, column), (bottom, _) in ranges)
    return Sheet(sheet.name, [row for row in rows if any(row.cells)], merges)


def _cell_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return str(value).strip()[:MAX_CELL_LENGTH]


def _too_large(cause: str) -> UnreadableFile:
    return UnreadableFile("file_too_large", f"The workbook {cause}. Save the sheet you need as CSV, and upload that.")


def _limit_memory(megabytes: int) -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError):  # macOS may refuse
            resource.setrlimit(resource.RLIMIT_DATA, (megabytes * 2**20, megabytes * 2**20))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


if __name__ == "__main__":
    unpacked, most_rows = map(int, sys.argv[1:])
    _limit_memory(200 + 5 * unpacked)
    sys.stdout.buffer.write(msgspec.json.encode(_answer(sys.stdin.buffer.read(), unpacked, most_rows)))
