"""Drafting a round, changing it by hand, and releasing it."""

from collections.abc import Collection, Sequence
from typing import Annotated

from msgspec import Meta, Struct

from eventlog.refusals import BadValue, NotNow
from games.rules.equipment import SHARES
from tournaments.rules import events as e
from tournaments.rules.pairing import pair
from tournaments.rules.results import standings_of
from tournaments.rules.rounds import Clashes, Entrant, clashes
from tournaments.rules.state import Name, Stage, Tournament

MOST_TABLES = 500


class Move(Struct, frozen=True, forbid_unknown_fields=True):
    """A null `table` takes the entrant out of the round, or with `bye` gives them one. A new number adds a table."""

    entrant: Annotated[str, Meta(max_length=36)]
    table: Annotated[int, Meta(ge=1, le=MOST_TABLES)] | None
    bye: bool = False


def _entrants(state: Tournament) -> list[Entrant]:
    """The active ones, best first."""
    rows = [(row, state.entrants[row.entrant]) for row in standings_of(state)]
    return [Entrant(row.entrant, str(each.group or ""), row.points) for row, each in rows if each.active]


def _finalists(state: Tournament) -> tuple[str, ...]:
    return tuple(entrant.id for entrant in _entrants(state)[: state.setup.table_size])


def _check_not_paused(state: Tournament) -> None:
    if state.paused_at:
        raise NotNow("tournament_paused", "The tables are paused. Resume them first.")


def draft(state: Tournament, final: bool) -> e.RoundDrafted:
    """Each draft has a seed of its own, from the log, so pairing again gives another."""
    setup, played, entrants = state.setup, state.released, _entrants(state)
    if played and played[-1].final and (played[-1].tables[0].scores or not final):
        raise NotNow("all_rounds_played", "No round follows a final table. Close the tournament.")
    if len(entrants) < 2:
        raise NotNow("too_few_entrants", f"A round needs at least 2 active entrants, and there are {len(entrants)}.")
    if final and not played:
        raise NotNow("round_not_released", "A final table needs standings. Play a round first.")
    if final:
        return e.RoundDrafted(len(played) + 1, (e.Seating(1, _finalists(state)),), (), final=True)
    if len(played) >= state.settings.rounds:
        detail = f"All {len(played)} rounds have been played. Close the tournament, seat a final table, or add a round."
        raise NotNow("all_rounds_played", detail)
    earlier = [stage.pairing for stage in played]
    paired = pair(
        entrants,
        earlier,
        method=setup.pairing,
        table_size=setup.table_size,
        rounds=state.settings.rounds,
        seed=setup.seed + state.drafts,
    )
    return e.RoundDrafted(
        len(played) + 1, tuple(e.Seating(*each) for each in enumerate(paired.tables, 1)), paired.byes, final=False
    )


def clashes_in(state: Tournament, stage: Stage) -> Clashes:
    """A meeting's `table` counts along `stage.tables`, from 1."""
    groups = [Entrant(entrant, str(each.group or "")) for entrant, each in state.entrants.items()]
    return clashes(stage.pairing, groups, [earlier.pairing for earlier in state.stages[: stage.number - 1]])


def unplaced(state: Tournament, stage: Stage) -> list[str]:
    """Active entrants who came after the round was paired, and have been neither seated nor left out by hand."""
    placed = stage.seated | stage.moved
    return [] if stage.final else [entrant for entrant in state.active if entrant not in placed]


def release(state: Tournament, number: int, name: Name) -> e.RoundReleased:
    stage = state.stage(number)
    if stage.released:
        raise NotNow("round_released", f"Round {number} has already been released.")
    _check_not_paused(state)
    if number > state.settings.rounds and not stage.final:
        raise NotNow("all_rounds_played", f"The tournament now has {state.settings.rounds} round(s). Add one first.")
    gone = sorted(name(entrant) for entrant in stage.seated if not state.entrants[entrant].active)
    faults = [f"{each} has withdrawn" for each in gone] + [
        f"{name(each)} has no table" for each in unplaced(state, stage)
    ]
    if stage.final and not stage.moved and stage.seated != set(_finalists(state)):
        faults.append("the top of the standings has changed")
    if faults:
        raise NotNow("draft_outdated", f"Since this draft was made: {'; '.join(faults[:5])}. Pair again, or move them.")
    return e.RoundReleased(number)


def move(
    state: Tournament, number: int, moves: Sequence[Move], begun: Collection[str], void: Collection[str], name: Name
) -> e.EntrantsMoved:
    """`begun` are the games in which tiles have dropped. A move to a table whose game is `void` has it play again.

    At size 2, someone left alone at a table has a bye.
    """
    stage = state.stage(number)
    if stage.released and stage is not state.current:
        raise NotNow("round_is_over", f"Round {number} is over, so its seats cannot change.")
    if stage.released:
        _check_not_paused(state)
    moved = [each.entrant for each in moves]
    if len(set(moved)) < len(moved):
        raise BadValue("bad_move", "An entrant is moved twice.")
    before = {table.number: table.entrants for table in stage.tables}
    target = {each.entrant: each.table for each in moves}
    seats = {at: [each for each in entrants if target.get(each, at) == at] for at, entrants in before.items()}
    byes = [each for each in stage.byes if each not in moved]
    for each in moves:
        if not state.entrance(each.entrant).active and (each.table or each.bye):
            raise NotNow("already_withdrawn", f"{name(each.entrant)} has withdrawn. Bring them back first.")
        if each.bye and (each.table or state.setup.table_size != 2):
            raise BadValue("bad_move", "A bye has no table, and exists only where tables seat 2.")
        if each.table and each.entrant not in seats.setdefault(each.table, []):
            seats[each.table].append(each.entrant)
        byes += [each.entrant] if each.bye else []
    again = {table.number for table in stage.tables if table.game in void and table.number in target.values()}
    changed = {at: each for at, each in sorted(seats.items()) if tuple(each) != before.get(at) or at in again}
    for table in stage.tables:
        if table.number in changed and (table.scores or table.game in begun):
            raise NotNow("table_has_begun", f"Table {table.number} has begun, so its players cannot change.")
    for at, entrants in changed.items():
        if len(entrants) == 1 and state.setup.table_size == 2 and not stage.final:
            byes.append(entrants.pop())
        elif entrants and len(entrants) not in SHARES:
            raise BadValue("bad_move", f"Table {at} would have {len(entrants)}. A table seats 2 to 4, or nobody.")
    if not any(seats.values()):
        raise BadValue("bad_move", "That would leave the round with no table.")
    if stage.final and sum(map(bool, seats.values())) > 1:
        raise BadValue("bad_move", "A final has just one table.")
    return e.EntrantsMoved(
        number, tuple(moved), tuple(e.Seating(at, tuple(each)) for at, each in changed.items()), tuple(byes)
    )
