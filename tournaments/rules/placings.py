"""The standings of a whole tournament: knockout rounds earn no points, and reorder those who played them."""

from collections import Counter
from typing import NamedTuple

from msgspec.structs import replace

from tournaments.rules.knockout import levels_at, places_from, played_final
from tournaments.rules.qualifying import qualifying_standings
from tournaments.rules.ranking import Decider, Standing
from tournaments.rules.state import Division, Stage, Table, Tournament


class _Run(NamedTuple):
    """How far someone got. `place` is 0 while they may yet go on."""

    round: int
    place: int
    decided_by: Decider | None


def standings_of(state: Tournament) -> list[Standing]:
    """Division by division, each best first and ranked from 1."""
    return [row for division in state.divisions for row in division_standings(state, division)]


def standings_after(state: Tournament, round_number: int, division: Division) -> list[Standing]:
    """As they stood after that round, with any later correction to its results."""
    adjustments = tuple(each for each in state.adjustments if each.round <= round_number)
    return division_standings(replace(state, stages=state.released[:round_number], adjustments=adjustments), division)


def division_standings(state: Tournament, division: Division) -> list[Standing]:
    rows = qualifying_standings(state, division)
    runs = _knockout_runs(state, division)
    finalists = _final_runs(state, division)
    runs |= finalists
    if not runs:
        return rows

    def merit(row: Standing) -> tuple[int, int, int]:
        run = runs.get(row.entrant, _Run(0, 0, None))
        stays_level = row.entrant in finalists and state.setup.rules_version > 1
        return -run.round, run.place, 0 if stays_level else row.rank

    ranked = sorted((row for row in rows if row.ranked), key=merit)
    sharing = Counter(merit(row) for row in ranked)
    first_with: dict[tuple[int, int, int], int] = {}
    placed = []
    for position, row in enumerate(ranked, 1):
        rank = first_with.setdefault(merit(row), position)
        run = runs.get(row.entrant)
        decided_by = run.decided_by if run and run.place else row.decided_by
        placed.append(replace(row, rank=rank, shared=sharing[merit(row)] > 1, decided_by=decided_by))
    return placed + [row for row in rows if not row.ranked]


def _knockout_runs(state: Tournament, division: Division) -> dict[str, _Run]:
    runs: dict[str, _Run] = {}
    for stage in state.knockout_rounds:
        if stage.final:
            continue
        through = _Run(stage.number, 0, None)
        runs |= {entrant: through for entrant in stage.byes if state.entrants[entrant].division == division}
        for table in state.tables_in(stage, division):
            for entrant, place in _places(state, stage, table).items():
                goes_on = place <= places_from(stage, table.entrants) and state.entrants[entrant].active
                runs[entrant] = through if goes_on else _Run(stage.number, place, "knockout")
    return runs


def _final_runs(state: Tournament, division: Division) -> dict[str, _Run]:
    final = played_final(state, division)
    if final is None:
        return {}
    stage, table = final
    places = _places(state, stage, table)
    sharing = Counter(places.values())
    level_on_the_table = Counter(each.place for each in table.scores or ())
    runs = {}
    for each in table.scores or ():
        place = places[each.entrant]
        decided_by: Decider | None = "final"
        if sharing[place] < level_on_the_table[each.place]:
            decided_by = "director"
        elif sharing[place] > 1 and state.setup.rules_version > 1:
            decided_by = None
        runs[each.entrant] = _Run(stage.number, place, decided_by)
    return runs


def _places(state: Tournament, stage: Stage, table: Table) -> dict[str, int]:
    places: dict[str, int] = {}
    for level in levels_at(state, stage, table):
        places |= dict.fromkeys(level, len(places) + 1)
    return places
