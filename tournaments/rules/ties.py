"""Ties that matter, and the director's decision of one."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from eventlog.refusals import BadValue
from games.rules.turn import reason_given
from tournaments.rules import events as e
from tournaments.rules.knockout import Tie, levels_at, played_final, ties_before
from tournaments.rules.levels import Level
from tournaments.rules.placings import division_standings
from tournaments.rules.qualifying import qualifying_levels
from tournaments.rules.state import Stage, Tournament


def ties_in(state: Tournament, stage: Stage) -> list[Tie]:
    """The undecided ties behind a draft of a knockout round."""
    return ties_before(state, stage.cut) if stage.knockout and not stage.released else []


def shared_titles(state: Tournament) -> list[Tie]:
    """Where a division's first place is shared, and a decision could part it."""
    ties = []
    for division in state.divisions:
        leaders = tuple(row.entrant for row in division_standings(state, division) if row.rank == 1 and row.games)
        if len(leaders) < 2:
            continue
        if final := played_final(state, division):
            stage, table = final
            ties.append(Tie(stage.number, table.number, division, leaders, places=1))
        elif not state.knockout_rounds:
            ties.append(Tie(len(state.ordinary_rounds), None, division, leaders, places=1))
    return ties


def decide(state: Tournament, ahead: Sequence[str], reason: str) -> e.TieDecided:
    """Put these entrants ahead of the others who are level with them. A later decision replaces an earlier one."""
    chosen = set(ahead)
    for entrant in ahead:
        state.entrance(entrant)
    if chosen and state.released:
        for round_number, level in _levels_with(state, ahead[0]):
            if chosen < set(level):
                first = tuple(entrant for entrant in level if entrant in chosen)
                rest = tuple(entrant for entrant in level if entrant not in chosen)
                return e.TieDecided(round_number, first, rest, reason_given(reason, "Deciding a tie"))
    raise BadValue("not_level", "Name some, and not all, of a set of entrants who are level.")


def _levels_with(state: Tournament, entrant: str) -> Iterator[tuple[int, Level]]:
    """Where the entrant is level with others, latest round first: as things stand, and then before any decision."""
    views = (state, replace(state, decisions=()))
    for stage in reversed(state.knockout_rounds):
        for table in stage.tables:
            if entrant in table.entrants and (table.scores or not stage.final):
                yield from ((stage.number, level) for view in views for level in levels_at(view, stage, table))
    division = state.entrants[entrant].division
    yield from ((len(state.ordinary_rounds), level) for view in views for level in qualifying_levels(view, division))
