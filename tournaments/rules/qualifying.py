"""A division's standings from its ordinary rounds, before any knockout round reorders them."""

from collections import Counter
from itertools import groupby

from msgspec.structs import replace

from tournaments.rules import ranking
from tournaments.rules.levels import Levels, as_decided
from tournaments.rules.ranking import Result, Standing
from tournaments.rules.state import Division, Tournament


def qualifying_standings(state: Tournament, division: Division) -> list[Standing]:
    """Best first. Those who have no rank come last, and the disqualified last of all."""
    games = [
        [Result(each.entrant, each.total, each.place) for each in table.scores]
        for stage in state.ordinary_rounds
        for table in state.tables_in(stage, division)
        if table.scores
    ]
    byes = [entrant for stage in state.ordinary_rounds for entrant in stage.byes]
    adjustments: Counter[str] = Counter()
    for each in state.adjustments:
        adjustments[each.entrant] += each.points
    members = [entrant for entrant, entrance in state.entrants.items() if entrance.division == division]
    rows = ranking.tally(members, games, byes, adjustments)

    has_rank = _entrants_with_a_rank(state)
    ranked = ranking.rank([row for row in rows if row.entrant in has_rank], games, state.settings.tie_breaks)
    unranked = [replace(row, rank=len(ranked) + 1, ranked=False) for row in rows if row.entrant not in has_rank]
    unranked.sort(key=lambda row: state.entrants[row.entrant].disqualified)
    return _with_decisions(state, ranked) + unranked


def qualifying_levels(state: Tournament, division: Division) -> Levels:
    rows = qualifying_standings(state, division)
    return [tuple(row.entrant for row in level) for _, level in groupby(rows, lambda row: row.rank)]


def _entrants_with_a_rank(state: Tournament) -> set[str]:
    """Those who have played, and those whose first game is under way."""
    disqualified = {entrant for entrant, entrance in state.entrants.items() if entrance.disqualified}
    if state.setup.rules_version == 1:
        return state.entrants.keys() - disqualified
    played = {entrant for stage in state.released for entrant in stage.byes}
    played |= {entrant for _, table in state.tables() if table.scores for entrant in table.entrants}
    waiting = set() if state.closed else set(state.active)
    if state.current:
        waiting &= state.current.seated
    return (played | waiting) - disqualified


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
