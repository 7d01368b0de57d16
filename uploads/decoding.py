"""Turn the bytes of a text file into text, whichever program saved it."""

import codecs
import re
from typing import NamedTuple

import charset_normalizer

from uploads.errors import UnreadableFile
from uploads.formats import refuse_other_formats, unsupported

# UTF-32 comes first because its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# What Excel's "CSV", "CSV (Macintosh)" and "CSV (MS-DOS)" write in Europe and the Americas, likeliest first.
_LATIN_PAGES = ("cp1252", "cp1250", "mac_roman", "cp850")
_OTHER_PAGES = ("cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp932", "gb18030", "big5", "cp949")
_SAMPLE = 16_384
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]")
_FOREIGN_RUN = re.compile(rb"[\x80-\xff]{4,}")


class Decoded(NamedTuple):
    text: str
    guessed: str | None
    """The encoding, when the file was not Unicode and so its accented letters are a guess."""


def decode(data: bytes) -> Decoded:
    """Decode a text file. Lines end in "\\n", and byte-order marks are gone."""
    refuse_other_formats(data)
    text, guessed = _decode(data)
    head = text[:_SAMPLE].rstrip("\0")
    if len(_CONTROLS.findall(head)) > 2 + len(head) // 50:
        raise unsupported("binary data")
    text = text.replace("\ufeff", "").rstrip("\0\x1a")
    for ending in ("\r\r\n", "\r\n", "\r", "\u2028", "\u2029", "\x85", "\f"):
        text = text.replace(ending, "\n")
    return Decoded(text, guessed)


def _decode(data: bytes) -> Decoded:
    if wide := _wide_encoding(data):
        try:
            return Decoded(data.decode(wide), None)
        except UnicodeDecodeError:
            raise _unknown_encoding() from None
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return Decoded(data.decode(), None)
    except UnicodeDecodeError:
        pass
    # A UTF-8 file may have had lines added by an older program, so each kind of line keeps its own encoding.
    telling = [line for line in data[: 64 * _SAMPLE].splitlines() if not line.isascii()]
    legacy = [line for line in telling if not _is_utf8(line)]
    page = _code_page(b"\n".join(legacy)[:_SAMPLE])
    if 2 * len(legacy) > len(telling):
        return Decoded(data.decode(page, "replace"), page)
    lines = (line.decode("utf-8" if _is_utf8(line) else page, "replace") for line in data.splitlines())
    return Decoded("\n".join(lines), page)


def _is_utf8(line: bytes) -> bool:
    try:
        line.decode()
    except UnicodeDecodeError:
        return False
    return True


def _wide_encoding(data: bytes) -> str | None:
    """Find UTF-16 or UTF-32 by its mark, or else by where the zero bytes fall."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:_SAMPLE].rstrip(b"\0")
    zeros = [head[offset::4].count(0) for offset in range(4)]
    if sum(zeros) <= len(head) // 20:
        return None
    if min(zeros[2], zeros[3]) >= len(head) // 4:
        return "utf-32-le"
    if min(zeros[0], zeros[1]) >= len(head) // 4:
        return "utf-32-be"
    even, odd = zeros[0] + zeros[2], zeros[1] + zeros[3]
    if len(data) % 2 or max(even, odd) < 4 * min(even, odd):
        return None
    return "utf-16-le" if odd > even else "utf-16-be"


def _code_page(sample: bytes) -> str:
    """A few accented names are too little for statistics, so Latin pages are judged by how the words look."""
    if len(_CONTROLS.findall(sample.decode("latin-1"))) > 2 + len(sample) // 50:
        raise unsupported("binary data")
    beyond_ascii = sum(byte > 127 for byte in sample)
    if 2 * sum(map(len, _FOREIGN_RUN.findall(sample))) <= beyond_ascii:
        return min(_LATIN_PAGES, key=lambda page: _oddities(sample.decode(page, "replace")))
    if best := charset_normalizer.from_bytes(sample, cp_isolation=list(_OTHER_PAGES)).best():
        return best.encoding
    raise _unknown_encoding()


def _oddities(text: str) -> int:
    """Count what a wrong code page leaves behind: symbols that touch letters, and capitals inside words."""
    text = f" {text} "
    count = 0
    for match in _BEYOND_ASCII.finditer(text):
        before, character, after = text[match.start() - 1], match[0], text[match.end()]
        if character.isalpha():
            count += (character.isupper() and before.islower()) or character in "ƒªºµˆˇ"
        elif character in "‘“„«":
            count += before.isalpha()
        elif character not in "’”»–—…\xa0":
            count += before.isalpha() or after.isalpha() or character == "\ufffd"
    return count


def _unknown_encoding() -> UnreadableFile:
    return UnreadableFile(
        "unknown_encoding", 'The text is damaged or in an unknown encoding. Save it as "CSV UTF-8", and upload that.'
    )
