"""Games in brief, for lists. They come from the projection, so no log is read."""

from typing import Any

from msgspec import Struct

from clubs.names import player_names
from eventlog.facts import stamp
from games.rules.equipment import Mode
from games.rules.state import Phase


class SeatSummary(Struct):
    """`score` is the running points, or the total once the game is finished."""

    seat: int
    player: str
    name: str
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


def summaries(rows: list[Any]) -> list[GameSummary]:
    names = player_names(player for row in rows for player in row.players)
    return [
        GameSummary(
            *(row.pk, row.label, row.mode, row.tournament or None, row.version, row.phase, row.paused, row.round),
            pouch=row.pouch,
            seats=[
                SeatSummary(at + 1, player, names[player], row.scores[at], row.places[at] if row.places else None)
                for at, player in enumerate(row.players)
            ],
            created_at=stamp(row.created_at),
            updated_at=stamp(row.updated_at),
        )
        for row in rows
    ]
