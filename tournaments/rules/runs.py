"""How far each entrant got in a knockout. A bye or a walkover takes someone on, but only playing earns a place."""

from collections import Counter
from enum import IntEnum
from typing import NamedTuple

from tournaments.rules.attendance import results_at, who_played
from tournaments.rules.knockout import places_at, places_from, played_final
from tournaments.rules.ranking import Decider
from tournaments.rules.state import Division, Stage, Table, Tournament

_ONLY_SEATED = 1  # above all who missed the cut, and below every knockout round, since an ordinary one comes first


class Turnout(IntEnum):
    """It parts those who got equally far."""

    PLAYED = 0
    YET_TO_PLAY = 1
    DROPPED_OUT = 2


class Run(NamedTuple):
    """`place` is 0 for those who went on, or may yet. `play_off` is a place at the table for third place."""

    round: int = 0
    place: int = 0
    decided_by: Decider | None = None
    play_off: int = 0
    turnout: Turnout = Turnout.PLAYED
    is_finalist: bool = False


def runs_in(state: Tournament, division: Division) -> dict[str, Run]:
    find_runs = _runs_that_count_byes if state.setup.rules_version < 3 else _runs_at_tables
    return _with_third_place(state, division, find_runs(state, division)) | _final_runs(state, division)


def _runs_at_tables(state: Tournament, division: Division) -> dict[str, Run]:
    runs: dict[str, Run] = {}
    is_over = state.closed or played_final(state, division) is not None
    for stage in state.knockout_rounds:
        tables = [table for table in state.tables_in(stage, division) if table.number not in stage.third_place]
        seated = [*state.byes_in(stage, division), *(entrant for table in tables for entrant in table.entrants)]
        no_shows = {each.entrant for table in tables for each in results_at(state, table) if not each.came}
        played = _runs_by_playing(state, stage, tables)
        for entrant in seated:
            so_far = runs.get(entrant, Run(_ONLY_SEATED, 1, "final" if stage.final else "knockout"))
            if entrant in played:
                runs[entrant] = played[entrant]
            elif entrant in no_shows or not state.entrants[entrant].active:
                runs[entrant] = so_far._replace(turnout=Turnout.DROPPED_OUT)
            elif stage is state.current and not is_over:
                runs[entrant] = Run(stage.number, turnout=Turnout.YET_TO_PLAY)
            else:
                runs[entrant] = so_far
    return runs


def _runs_by_playing(state: Tournament, stage: Stage, tables: list[Table]) -> dict[str, Run]:
    runs: dict[str, Run] = {}
    for table in tables:
        at_the_table = _runs_from(state, stage, table)
        runs |= {each.entrant: at_the_table[each.entrant] for each in who_played(table.scores or ())}
    return runs


def _runs_that_count_byes(state: Tournament, division: Division) -> dict[str, Run]:
    """Before version 3, a bye or a table with no result was as good as a win."""
    runs: dict[str, Run] = {}
    for stage in state.knockout_rounds:
        if not stage.final:
            runs |= dict.fromkeys(state.byes_in(stage, division), Run(stage.number))
            for table in state.tables_in(stage, division):
                runs |= _runs_from(state, stage, table)
    return runs


def _runs_from(state: Tournament, stage: Stage, table: Table) -> dict[str, Run]:
    runs = {}
    for entrant, place in places_at(state, stage, table).items():
        goes_on = place <= places_from(stage, table.entrants) and state.entrants[entrant].active
        runs[entrant] = Run(stage.number) if goes_on else Run(stage.number, place, "knockout")
    return runs


def _with_third_place(state: Tournament, division: Division, runs: dict[str, Run]) -> dict[str, Run]:
    """That table only orders those who lost the semi-finals."""
    for stage in state.knockout_rounds:
        for table in state.tables_in(stage, division):
            if table.number in stage.third_place and results_at(state, table):
                places = places_at(state, stage, table)
                runs |= {each: runs[each]._replace(play_off=places[each]) for each in places.keys() & runs.keys()}
    return runs


def _final_runs(state: Tournament, division: Division) -> dict[str, Run]:
    final = played_final(state, division)
    if final is None:
        return {}
    stage, table = final
    places = places_at(state, stage, table)
    sharing = Counter(places.values())
    results = [each for each in results_at(state, table) if each.came]
    level_on_the_table = Counter(each.place for each in results)
    runs = {}
    for each in results:
        place = places[each.entrant]
        decided_by: Decider | None = "final"
        if sharing[place] < level_on_the_table[each.place]:
            decided_by = "director"
        elif sharing[place] > 1 and state.setup.rules_version > 1:
            decided_by = None
        runs[each.entrant] = Run(stage.number, place, decided_by, is_finalist=True)
    return runs
