"""Games in brief, for lists. They come from the projection, so no log is read."""

from typing import Any

from msgspec import Struct

from clubs.players.selectors import Naming, namings
from eventlog.facts import stamp
from games.rules.equipment import Mode
from games.rules.state import Phase


class SeatSummary(Struct):
    """`score` is the running points, or the total once the game is finished."""

    seat: int
    player: str
    name: str
    display_name: str
    score: int
    place: int | None


class GameSummary(Struct):
    id: str
    label: str
    mode: Mode
    tournament: str | None
    version: int
    phase: Phase
    paused: bool
    round: int
    pouch: int
    seats: list[SeatSummary]
    created_at: str
    updated_at: str


def _seat(row: Any, index: int, naming: Naming) -> SeatSummary:
    place = row.places[index] if row.places else None
    return SeatSummary(index + 1, row.players[index], naming.name, naming.display_name, row.scores[index], place)


def summaries(rows: list[Any]) -> list[GameSummary]:
    names = namings(player for row in rows for player in row.players)
    return [
        GameSummary(
            *(row.pk, row.label, row.mode, row.tournament or None, row.version, row.phase, row.paused, row.round),
            pouch=row.pouch,
            seats=[_seat(row, index, names[player]) for index, player in enumerate(row.players)],
            created_at=stamp(row.created_at),
            updated_at=stamp(row.updated_at),
        )
        for row in rows
    ]
