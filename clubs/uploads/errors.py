"""The two ways an upload falls short: the whole file is refused, or one line of it is left out."""

import re

import msgspec

MAX_QUOTED = 80
SAVE_AS = "Save the list as CSV, XLSX or plain text, and upload that."


class Column(msgspec.Struct, frozen=True):
    """A file's column, as the director is shown it. It has no `meaning` if they must give it one."""

    label: str
    examples: tuple[str, ...]
    meaning: str | None
    is_chosen: bool


class UnreadableFile(Exception):
    """A refused file. `code` is stable, `detail` says what to do, and `columns` are any to choose from."""

    def __init__(self, code: str, detail: str, columns: tuple[Column, ...] = ()) -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail
        self.columns = columns

    @property
    def extra(self) -> dict[str, object]:
        """The further fields of the API's error."""
        return {"columns": [column.label for column in self.columns]} if self.columns else {}

    def __str__(self) -> str:
        return self.detail


class Skipped(msgspec.Struct, frozen=True):
    """A line that was left out. `line` counts from 1, as an editor or a spreadsheet does."""

    line: int
    text: str
    why: str

    def __str__(self) -> str:
        return f'Line {self.line}, "{self.text}", was skipped: {self.why}.'


def quotable(text: str) -> str:
    """Cut a file's text short and make it safe to store and show: no NUL, control character or lone surrogate."""
    spaced = re.sub(r"\s", " ", text[:MAX_QUOTED])
    return "".join(character if character.isprintable() else "\N{REPLACEMENT CHARACTER}" for character in spaced)


def refuse_oversize(data: bytes, megabytes: int) -> None:
    if len(data) > megabytes * 2**20:
        raise UnreadableFile("file_too_large", f"The file is over {megabytes} MB. Remove the columns you do not need.")


def too_many_lines(limit: int) -> UnreadableFile:
    return UnreadableFile("file_too_large", f"The file has over {limit:,} lines or entries. Upload a shorter one.")
