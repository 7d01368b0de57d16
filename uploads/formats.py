"""Recognise by their first bytes the files that cannot be read, so that the refusal can name them."""

import re

from uploads.errors import UnreadableFile

SAVE_AS = "Save it as CSV, XLSX or plain text, and upload that."
UNPACK = "Unpack it, and upload the file inside."

_SIGNATURES = (
    (rb"\xd0\xcf\x11\xe0", "an old Office file (.xls or .doc) or a workbook with a password", SAVE_AS),
    (rb"%PDF-", "a PDF", "Copy its text into a spreadsheet or a text file, and upload that."),
    (rb"\{\\rtf", "a rich text (RTF) document", SAVE_AS),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|\0...ftyp", "a picture", "Upload the list as CSV, XLSX or text."),
    (rb"\x1f\x8b|BZh[1-9]1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd", "a compressed archive", UNPACK),
    (rb"SQLite format 3\0", "an SQLite database", "Export the list as CSV or plain text, and upload that."),
    (rb"(?i)(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|table|meta)", "a web page or an XML file", SAVE_AS),
)


def unsupported(kind: str, advice: str = SAVE_AS) -> UnreadableFile:
    return UnreadableFile("unsupported_format", f"This file is {kind}, which cannot be read. {advice}")


def refuse_other_formats(data: bytes) -> None:
    for signature, kind, advice in _SIGNATURES:
        if re.match(signature, data[:256], re.DOTALL):
            raise unsupported(kind, advice)


def refuse_oversize(data: bytes, megabytes: int) -> None:
    if len(data) > megabytes * 2**20:
        raise UnreadableFile("file_too_large", f"The file is over {megabytes} MB. Remove the columns you do not need.")


def too_many_lines(limit: int) -> UnreadableFile:
    return UnreadableFile("file_too_large", f"The file has over {limit:,} lines or entries. Upload a shorter one.")
