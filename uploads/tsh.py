"""Division files of tsh, the Scrabble tournament program: `Brandt, Tova   1410 2 3; 388 402; team Hill`.

A line holds a name, a rating and the opponents, then the scores, then fields that each begin with their own name.
"""

import re

from uploads.tables import Row

_HEADINGS = ("Name", "Rating", "Team", "Status")
_PLAYER = re.compile(
    r"(?P<name>[^\W\d_][^;\t\d]*?)\s+(?P<rating>\d{1,4})(\s+\d+)*\s*(?P<scores>;[-\d\s]*(?P<fields>;.*)?)?"
)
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


def _player(line: str) -> re.Match[str] | None:
    return _PLAYER.fullmatch(" ".join(line[:_LONGEST_LINE].split()).rstrip(","))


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
