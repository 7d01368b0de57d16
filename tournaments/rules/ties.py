"""Ties that matter, and the director's decision of one."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from eventlog.refusals import BadValue
from games.rules.turn import reason_given
from tournaments.rules import events as e
from tournaments.rules.knockout import Tie, levels_at, played_final, ties_before
from tournaments.rules.levels import Level, decision_of, is_replaced, parted_by
from tournaments.rules.merges import joined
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


def decide(state: Tournament, ahead: Sequence[str], reason: str, among: Sequence[str] = ()) -> e.TieDecided:
    """Put these entrants ahead of the others who are level with them. `among` names the whole tie.

    Without it, that is a tie at the edge of the draft if there is one, and otherwise the narrowest.
    """
    for entrant in (*ahead, *among):
        state.entrance(entrant)
    state = joined(state)
    chosen = {state.entry_of(entrant) for entrant in ahead}
    named = {state.entry_of(entrant) for entrant in among}
    found = _levels_with(state, min(chosen)) if chosen and state.released else []
    levels = [(number, level) for number, level in found if chosen < set(level) and named in (set(), set(level))]
    if not levels:
        raise BadValue("not_level", "Name some, and not all, of a set of entrants who are level.")
    round_number, level = next((each for each in levels if _straddles_the_draft(state, each[1])), levels[0])
    first = tuple(entrant for entrant in level if entrant in chosen)
    rest = tuple(entrant for entrant in level if entrant not in chosen)
    return e.TieDecided(round_number, first, rest, reason_given(reason, "Deciding a tie"))


def _straddles_the_draft(state: Tournament, level: Level) -> bool:
    draft = state.draft
    return bool(draft and draft.knockout and 0 < len(draft.contenders.intersection(level)) < len(level))


def is_in_force(state: Tournament, at: int) -> bool:
    """Whether the decision of that index parts anyone now. A new result, or a later decision, ends it."""
    state = joined(state)
    decision = state.decisions[at]
    named = (entrant for entrant in decision.ahead if entrant in state.entrants)
    levels = (each for entrant in named for each in _levels_with(state, entrant))
    return not is_replaced(state, at) and any(decision_of(state, *each) is decision for each in levels)


def _levels_with(state: Tournament, entrant: str) -> list[tuple[int, Level]]:
    """Where the entrant is level with others, latest round first: as things stand, then before each decision."""
    undecided = replace(state, decisions=())
    found = []
    for stage in reversed(state.knockout_rounds):
        for table in stage.tables:
            if entrant in table.entrants and (table.scores or not stage.final):
                found += [(stage.number, level) for level in levels_at(undecided, stage, table)]
    division = state.entrants[entrant].division
    found += [(len(state.ordinary_rounds), level) for level in qualifying_levels(undecided, division)]
    return [(number, part) for number, level in found for part in _narrowest_first(state, number, level, entrant)]


def _narrowest_first(state: Tournament, round_number: int, level: Level, entrant: str) -> Iterator[Level]:
    if entrant in level:
        if decision := decision_of(state, round_number, level):
            for side in parted_by(decision, level):
                yield from _narrowest_first(state, round_number, side, entrant)
        yield level
