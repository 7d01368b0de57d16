"""A division's standings from its ordinary rounds, before any knockout round reorders them."""

from collections import Counter
from itertools import groupby

from msgspec.structs import replace

from tournaments.rules import ranking
from tournaments.rules.attendance import entrants_who_played, results_at, who_came
from tournaments.rules.levels import Levels, as_decided
from tournaments.rules.merges import joined
from tournaments.rules.ranking import Standing
from tournaments.rules.state import Division, Tournament


def qualifying_standings(state: Tournament, division: Division) -> list[Standing]:
    """Best first. Those who have no rank come last, and the disqualified last of all."""
    state = joined(state)
    tables = (table for stage in state.ordinary_rounds for table in state.tables_in(stage, division))
    games = [results for table in tables if (results := results_at(state, table))]
    taking_part = _taking_part(state)
    byes = [entrant for stage in state.ordinary_rounds for entrant in stage.byes if entrant in taking_part]
    adjustments: Counter[str] = Counter()
    for each in state.adjustments:
        adjustments[each.entrant] += each.points
    members = [entrant for entrant in state.entries if state.entrants[entrant].division == division]
    rows = ranking.tally(members, games, byes, adjustments)

    has_rank = {entrant for entrant in taking_part if not state.entrants[entrant].disqualified}
    ranked = ranking.rank([row for row in rows if row.entrant in has_rank], games, state.settings.tie_breaks)
    unranked = [replace(row, rank=len(ranked) + 1, ranked=False) for row in rows if row.entrant not in has_rank]
    unranked.sort(key=lambda row: state.entrants[row.entrant].disqualified)
    return _with_decisions(state, ranked) + unranked


def qualifying_levels(state: Tournament, division: Division) -> Levels:
    rows = qualifying_standings(state, division)
    return [tuple(row.entrant for row in level) for _, level in groupby(rows, lambda row: row.rank)]


def may_qualify(state: Tournament) -> set[str]:
    """For a cut or a final, by the standings."""
    active = set(state.active)
    return active if state.setup.rules_version < 3 else active & entrants_who_played(state)


def _taking_part(state: Tournament) -> set[str]:
    """Those who have played, and those who have a seat, a bye or a walkover and may yet play."""
    if state.setup.rules_version == 1:
        return set(state.entrants)
    byes = {entrant for stage in state.released for entrant in stage.byes}
    expected = set() if state.closed else set(state.active)
    current = state.current
    if state.setup.rules_version == 2:
        played = {entrant for _, table in state.tables() if table.scores for entrant in table.entrants}
        return played | byes | (expected & current.seated if current else expected)
    if current:
        awaited = {entrant for table in current.tables if not table.scores for entrant in table.entrants}
        came = {each.entrant for _, table in state.tables() for each in who_came(table.scores or ())}
        expected &= awaited if current.knockout else awaited | byes | came
    return entrants_who_played(state) | expected


def _with_decisions(state: Tournament, rows: list[Standing]) -> list[Standing]:
    if not state.decisions:
        return rows
    decided: list[Standing] = []
    for _, level in groupby(rows, lambda row: row.rank):
        by_entrant = {row.entrant: row for row in level}
        parts = as_decided(state, len(state.ordinary_rounds), tuple(by_entrant))
        if len(parts) == 1:
            decided += by_entrant.values()
            continue
        for part in parts:
            rank = len(decided) + 1
            decided += [
                replace(by_entrant[each], rank=rank, shared=len(part) > 1, decided_by="director") for each in part
            ]
    return decided
