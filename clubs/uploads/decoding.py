"""Turn the bytes of a text file into lines."""

import codecs
import re
from contextlib import suppress
from typing import NamedTuple

import chardet

from clubs.uploads.errors import SAVE_AS, UnreadableFile, quotable, too_many_lines

ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16-le": "Unicode (UTF-16)",
    "utf-16-be": "Unicode (UTF-16, big-endian)",
    "utf-32-le": "Unicode (UTF-32)",
    "utf-32-be": "Unicode (UTF-32, big-endian)",
    "cp1252": "Western (Windows)",
    "mac-roman": "Western (Mac)",
    "cp850": "Western (DOS)",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp932": "Japanese",
    "gb18030": "Simplified Chinese",
    "big5": "Traditional Chinese",
    "cp949": "Korean",
}
_DETECTED = (*ENCODINGS, "utf-8-sig", "utf-16", "utf-32", "ascii")
_MARKUP = re.compile(r"(?i)\s*(<(\?xml|!doctype|html|table|meta)|\{\\rtf)")
_LINE_END = re.compile("\r{0,2}\n|[\r\f\x85\u2028\u2029]")


class Text(NamedTuple):
    lines: list[str]
    encoding: str


def decode(data: bytes, encoding: str | None, max_lines: int) -> Text:
    """With no `encoding`, it is detected. A byte that it has no letter for becomes U+FFFD."""
    encoding = _checked(encoding) if encoding else _detect(data)
    text = data.decode(encoding, "replace").replace("\ufeff", "").rstrip("\0\x1a")
    if _MARKUP.match(text):
        raise UnreadableFile("unsupported_format", f"This file is a web page, XML or rich text. {SAVE_AS}")
    lines = _LINE_END.split(text, max_lines + 1)
    if len(lines) > max_lines + 1:
        raise too_many_lines(max_lines)
    return Text(lines, encoding)


def _checked(encoding: str) -> str:
    """Python also has codecs that no file is saved in, such as punycode."""
    with suppress(LookupError, ValueError):
        name = codecs.lookup(encoding).name
        if name in _DETECTED or name.startswith("iso8859"):
            return name
    detail = f'There is no encoding "{quotable(encoding)}". Choose one of: {", ".join(ENCODINGS)}.'
    raise UnreadableFile("unknown_encoding", detail)


def _detect(data: bytes) -> str:
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_DETECTED, compat_names=False)
    if found["encoding"] is None:
        detail = f"This file looks like {found['mime_type']}, not text. {SAVE_AS} If it is text, choose its encoding."
        raise UnreadableFile("unsupported_format", detail)
    return found["encoding"]
