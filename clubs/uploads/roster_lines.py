"""Why a line of a roster is no entrant."""

import re
import unicodedata

from clubs.uploads.errors import quotable
from clubs.uploads.headings import folded
from clubs.uploads.roster_cells import could_be_a_name, is_fault
from clubs.uploads.roster_columns import Layout
from clubs.uploads.tables import Row

MAX_LENGTHS = {"name": 80, "group": 80, "member number": 40, "division": 40}

TITLE = re.compile(
    r"(?i)\b(roster|sign[- ]?ups?|entrants|players|participants|entries|tournament|championships?|registrations?"
    r"|list|report|kerflip|(19|20)\d\d)\b|\w open\b|:$"
)
NOTE = re.compile(
    r"(?i)#|//|(grand |sub)?totals?\b|count\b|\d+ (players|entrants|rows|names|records)\b|(notes?|source):"
    r"|(exported|generated|printed|updated|last updated|created|end of)\b|page \d|[-=*_~]{3}"
)
_NOT_A_NOTE = re.compile(r"#\d+|#N/A|#[A-Z/0]+[!?]|(?i:count) [^\W\d].*")
_NOBODY = re.compile(r"(?i)none|null|unknown|tb[acd]|bye|vacant|\[.*\]|.*(=|\w: ).*")
_MARKUP = re.compile(r"</\w+>|&(nbsp|amp|#\d+);|\*\*.+\*\*")
# UTF-8 that some program read as Windows-1252 and saved again: "ZoÃ«".
_GARBLED = re.compile("\ufffd|[ÃÂ][\xa1-\xbf‰–œ˜]|â€")
_NOT_COMING = re.compile(
    r"\b((not|can ?not|can.?t|won.?t|unable to)( be)? (attend|com[ei]|go|play|make)|no.?show|refunded|cancel|declined"
    r"|withdr[ae]w|wait(ing)?.?list|void|deleted|removed|transferred|expired|rejected|absent|dropped|regrets)"
)
_COMING = re.compile(
    r"(attending|going|coming|playing|present|(not )?checked.?in|confirmed|registered|accepted|approved|active|valid"
    r"|(un)?paid|completed?|ok|yes|y|true|no|n|false|x|1|0|oui|ja|s[ií])\b|$"
)
_YES = re.compile(r"(yes|y|true|x|1|oui|ja|s[ií])\b")
_NO = re.compile(r"(no|n|false|0|non|nein|nee|nej|não)($|[ ,.!](?!response|reply|answer))")


def why_not_a_row(row: Row, layout: Layout, is_first: bool) -> str:
    """Titles, notes and totals. The answer is "" for a line that is meant as an entrant."""
    if heading := layout.table.heading:
        if row.line < heading.line:
            return "above the column headings"
        if row.filled == heading.filled:
            return "the column headings again"
    elif is_first and len(row.filled) == 1 and TITLE.search(row.text):
        return "a title"
    start = row.filled[0]
    if not NOTE.match(start) or _NOT_A_NOTE.fullmatch(start):
        return ""
    is_group = start == layout.cell(row, "group")
    return "" if is_group and could_be_a_name(row.cell(layout.names[0])) else "a note or a total"


def why_not_coming(row: Row, layout: Layout) -> str:
    for column in layout.meanings["status"]:
        heading = layout.table.label(column)
        if _says_not_coming(folded(heading), folded(row.cell(column)), column in layout.chosen):
            return f'not coming: "{heading}" is "{quotable(row.cell(column))}"'
    return ""


def _says_not_coming(heading: str, status: str, is_chosen: bool) -> bool:
    if _NOT_COMING.search(heading):  # A column headed "Cancelled" is ticked for those who are.
        return bool(_YES.match(status))
    if _NO.match(status):
        return is_chosen or not re.search("pay|paid|member|check", heading)
    return bool(_NOT_COMING.search(status)) and not status.startswith(("part", "not cancel", "not refund"))


def doubtful_statuses(row: Row, layout: Layout) -> list[str]:
    """Those, such as "Maybe", that say neither that the entrant is coming nor that they are not."""
    return [status for status in layout.cells(row, "status") if not _COMING.match(folded(status))]


def why_not_a_name(name: str, parts: list[str]) -> str:
    if any(map(is_fault, parts)):
        return "the name is a formula or its error; put it right in the spreadsheet, and save that again"
    if not name:
        return "no name"
    if not could_be_a_name(name) or name.startswith(("#", "=")):
        return "not a name: a number, an address or a formula"
    if _NOBODY.fullmatch(name):
        return "not a name: a note, or a place that is kept free"
    if name.count('"') % 2:
        return "a quotation mark in the name is never closed"
    if _MARKUP.search(name):
        return "the name has HTML or Markdown in it; type it again"
    return ""


def why_not_storable(texts: dict[str, str]) -> str:
    for label, text in texts.items():
        if len(text) > MAX_LENGTHS[label]:
            return f"the {label} is over {MAX_LENGTHS[label]} characters"
        if any(unicodedata.category(character) in ("Cc", "Cs", "Co", "Cn") for character in text):
            return f"the {label} has a control character"
        if _GARBLED.search(text):
            return f"the {label} has garbled letters; choose another encoding, or type it again"
    return ""
