"""The two ways an upload falls short: the whole file is refused, or one line of it is left out."""

import msgspec

MAX_QUOTED = 80


class UnreadableFile(Exception):
    """A refused file. `code` is stable, `detail` says what to do, and `extra` holds JSON values for a form."""

    def __init__(self, code: str, detail: str, extra: dict[str, object] | None = None) -> None:
        super().__init__(code, detail)
        self.code: str = code
        self.detail: str = detail
        self.extra: dict[str, object] = extra or {}

    def __str__(self) -> str:
        return self.detail


class Skipped(msgspec.Struct, frozen=True):
    """A line that was left out. `line` counts from 1, as an editor or a spreadsheet does."""

    line: int
    text: str
    why: str


def quotable(text: str) -> str:
    """Cut a file's text short and make it safe to store and show: no NUL, control character or lone surrogate."""
    return "".join(
        character if character.isprintable() else " " if character.isspace() else "\N{REPLACEMENT CHARACTER}"
        for character in text[:MAX_QUOTED]
    )
