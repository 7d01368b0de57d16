"""How each seat of a table turned out, as the pages show it."""

from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from games.models import GameRow
from tournaments.rules.attendance import results_at
from tournaments.rules.events import Finish
from tournaments.rules.knockout import places_at
from tournaments.rules.merges import joined
from tournaments.rules.state import Stage, Table, Tournament
from tournaments.selectors.naming import Names, ShownEntrant

Unplayed = Literal["did not play", "walkover", ""]


@dataclass(frozen=True)
class ShownSeat:
    """In a knockout, the `score` has its place as any tie was decided. If it is `unplayed`, that shows instead."""

    entrant: ShownEntrant
    score: Finish | None
    running_points: int | None
    unplayed: Unplayed = ""


def shown_seats(
    state: Tournament, stage: Stage, table: Table, names: Names, row: GameRow | None = None
) -> list[ShownSeat]:
    """With its game's `row`, they have the points of a game under way."""
    scores = _as_decided(state, stage, table)
    unplayed = _unplayed(state, table)
    points = dict(zip(table.entrants, row.scores, strict=True)) if row and row.running and row.round else {}
    return [
        ShownSeat(names.entrants[each], scores.get(each), points.get(each), unplayed.get(each, ""))
        for each in table.entrants
    ]


def _as_decided(state: Tournament, stage: Stage, table: Table) -> dict[str, Finish]:
    scores = {each.entrant: each for each in table.scores or ()}
    if not scores or not stage.knockout:
        return scores
    ranked = joined(state).stage(stage.number).table(table.number)
    places = places_at(joined(state), stage, ranked)
    seats = zip(table.entrants, ranked.entrants, strict=True)
    return {seated: replace(scores[seated], place=places[entry]) for seated, entry in seats}


def _unplayed(state: Tournament, table: Table) -> dict[str, Unplayed]:
    if not table.scores:
        return {}
    came = [each.entrant for each in results_at(state, table) if each.came]
    unplayed: dict[str, Unplayed] = {entrant: "did not play" for entrant in table.entrants if entrant not in came}
    return unplayed | {came[0]: "walkover"} if len(came) == 1 else unplayed
