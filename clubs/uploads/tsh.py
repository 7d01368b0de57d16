"""Division files of tsh, the Scrabble tournament program: `Brandt, Tova   1410 2 3; 388 402; team Hill`.

A line holds a name, a rating and the opponents, then the scores, then fields that each begin with their own name.
"""

import re
from collections.abc import Sequence
from itertools import dropwhile

from clubs.uploads.roster_lines import NOTE, TITLE
from clubs.uploads.tables import Row

_HEADINGS = ("Name", "Rating", "Team", "Status")
_PLAYER = re.compile(
    r"(?P<name>[^\W\d_][^;\t\d]*?)\s+(?P<rating>\d{1,4})(\s+\d+)*\s*(?P<scores>;[-\d\s]*(?P<fields>;.*)?)?"
)
_NAME_AND_RATING = re.compile(r"[^\W\d_]\D*\s\d")
_LONGEST_LINE = 5000


def is_division_file(lines: list[str]) -> bool:
    """Most lines must be unlike any other roster's, such as "Player 1" or "Sue, Year 5"."""
    players = [_player(line) for line in lines if line.strip() and not line.startswith("#")]
    return 2 * sum(_is_unmistakable(player) for player in players if player) > len(players)


def division_rows(lines: list[str]) -> list[Row]:
    """The file as a table with headings. A line that is no player's has no name, and so is listed as skipped."""
    rows = [Row(0, _HEADINGS)]
    for number, line in enumerate(lines, 1):
        player = _player(line)
        rows.append(Row(number, _cells(player) if player else ("", line)))
    return rows


def rejoined(rows: Sequence[Row]) -> list[str] | None:
    """The lines of a division file that a spreadsheet has cut into cells, or None if these rows are not one.

    A table such as "Sue | Room 101" is told from it by having the same "given name" on most rows.
    """
    lines = {row.line: _line_of(row) for row in rows}
    players = [player for player in map(_player, lines.values()) if player]
    whole_names = [player["name"] for player in players if " " in player["name"]]
    given_names = {name.rpartition(",")[2] for name in whole_names}
    if 2 * len(given_names) <= len(players) or not is_division_file(list(lines.values())):
        return None
    return [lines.get(number, "") for number in range(1, max(lines) + 1)]


def _line_of(row: Row) -> str:
    """Cells were cut at a comma up to the one with the rating, and at a semicolon after it."""
    cells = list(dropwhile(lambda cell: not cell, row.cells))
    rated = next((at for at, cell in enumerate(cells) if _NAME_AND_RATING.match(cell)), None)
    if rated is None:
        return "; ".join(cells)
    name = ", ".join(cell.rstrip(",") for cell in cells[: rated + 1])
    return "; ".join([name, *cells[rated + 1 :]]).rstrip("; ")


def _player(line: str) -> re.Match[str] | None:
    """A header line such as "Winter Open 2027" is nobody, though it ends as if in a rating."""
    player = _PLAYER.fullmatch(" ".join(line[:_LONGEST_LINE].split()).rstrip(","))
    if player and player["scores"] is None and "," not in player["name"] and (TITLE.search(line) or NOTE.match(line)):
        return None
    return player


def _is_unmistakable(player: re.Match[str]) -> bool:
    is_rating = player["rating"] == "0" or len(player["rating"]) > 2
    name = player["name"]
    has_a_comma_inside = ", " in name and not name.endswith(",")
    return is_rating and (has_a_comma_inside or player["scores"] is not None)


def _cells(player: re.Match[str]) -> tuple[str, ...]:
    surname, _, given = player["name"].rpartition(",")
    if re.fullmatch(r"(?i) *(jr|sr|ii|iii|iv)\.?", given) and "," in surname:
        suffix = given
        surname, _, given = surname.rpartition(",")
        surname += suffix
    fields = dict(re.findall(r"; *(\w+) *([^;]*)", player["fields"] or ""))
    return f"{given} {surname}", player["rating"], fields.get("team", ""), "Withdrawn" if "off" in fields else ""
