"""What a roster's column holds, going by its heading, and which row holds the headings."""

import re
from typing import Literal

from uploads.errors import quotable
from uploads.tables import Row

HEADING_DEPTH = 30

Role = Literal["member", "full", "first", "last", "group", "division", "status", "other"]

_PERSON = "(player|entrant|participant|student|pupil|member|competitor|attendee)s?"
_OWNER = f"(your|childs?|{_PERSON})?"
_GROUP = "(group|club|school|team)"
_NUMBER = "(no|nr|num|number|id)"
# Matched against a heading's letters alone, so "First name", "first_name" and "FirstName *" are one heading.
_PATTERNS: dict[Role, str] = {
    # A bare "No." or "ID" counts the rows, and would match other people next week.
    "member": f"(your|club)?(member|membership|licen[cs]e|naspa|wespa|absp|wgpo)(member)?{_NUMBER}",
    "full": f"(whatis)?{_OWNER}(full|firstandlast|firstlast)?names?|nameof(the)?{_OWNER}|{_PERSON}|nom|nombre|naam",
    "first": f"{_OWNER}((first|given)(names?)?|forenames?|fname|vorname|prénom|voornaam)",
    "last": f"{_OWNER}(last(name|initial)?|familyname|surname|lname|nachname|apellidos?|achternaam)",
    "group": f"(your|home|nameof)?{_GROUP}(or|{_GROUP})*(name)?|affiliation|organi[sz]ation|verein",
    "division": "(which|your|preferred|playing)?(division|div|section|flight)(name)?",
    "status": ".{0,12}status|rsvp|attendance|attending|coming|going|playing|cancell?ed|refunded|withdrawn"
    "|(areyou(still)?|willyou(be)?|canyou)(attend|com[ei]).*",
    "other": f"email(address)?|phone|timestamp|paid|{_NUMBER}|player{_NUMBER}|age|grade|rating|notes?|date",
}
_GROUP_WORD = re.compile(rf"\b({_GROUP}s?|affiliation|organi[sz]ation)\b")
_ABOUT_A_GROUP = re.compile(
    rf"\b({_NUMBER}|age|year|grade|size|rating|rank|score|points|fee|paid|member\w*|captain|coach|teacher|contact"
    r"|e ?mail|phone|address|join|consent|newsletter)\b"
)


def role(heading: str) -> Role | None:
    if len(heading) > 100 or any(map(str.isdigit, heading)):
        return None
    plain = re.sub(r"\(.*?\)", "", heading)
    plain = re.sub(r"#\W*$", "no", plain)
    letters = "".join(filter(str.isalpha, plain)).casefold()
    return next((name for name, pattern in _PATTERNS.items() if re.fullmatch(pattern, letters)), None)


def mentions_a_group(heading: str) -> bool:
    """True of "Club/City" and "Which school are you from?", and false of "School year" and "Team captain"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", heading.replace("#", " no ")).casefold()
    return bool(_GROUP_WORD.search(spaced)) and not _ABOUT_A_GROUP.search(spaced)


def folded(heading: str) -> str:
    return " ".join(quotable(heading).split()).casefold()


def find_heading(rows: list[Row], name_column: str | None = None) -> Row | None:
    """The row that names the most known columns, so that a title such as "Players" is passed over."""
    top = rows[:HEADING_DEPTH]
    for row in top:
        if name_column and folded(name_column) in map(folded, row.cells):
            return row
    candidates = [row for index, row in enumerate(top) if _could_be_headings(row, above=top[:index])]
    return max(candidates, key=lambda row: (count_known(row), len(row.filled) > 1), default=None)


def count_known(row: Row) -> int:
    return sum(role(cell) is not None for cell in row.filled)


def _could_be_headings(row: Row, above: list[Row]) -> bool:
    roles = [role(cell) for cell in row.filled]
    if len(roles) == 1 and any(len(earlier.filled) > 1 for earlier in above):
        return False
    if roles == ["group"]:
        return not above
    return count_known(row) > 1 or not {"full", "first", "last"}.isdisjoint(roles)
