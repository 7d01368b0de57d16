"""Releasing a draft, taking a release back, and changing seats by hand."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from eventlog.facts import Event
from eventlog.refusals import BadValue, NotNow
from games.rules.equipment import SHARES
from tournaments.rules import events as e
from tournaments.rules.knockout import qualifiers
from tournaments.rules.merges import joined
from tournaments.rules.progress import Games, has_begun, is_void
from tournaments.rules.staleness import is_stale
from tournaments.rules.state import Name, Stage, Table, Tournament
from tournaments.rules.ties import ties_in

MOST_TABLES = 500
TableNumber = Annotated[int, Meta(ge=1, le=MOST_TABLES)]
Seats = dict[int, list[str]]  # by table


class Move(Struct, frozen=True, forbid_unknown_fields=True):
    """A null `table` takes the entrant out of the round, or with `bye` gives them one. A new number adds a table."""

    entrant: Annotated[str, Meta(max_length=36)]
    table: TableNumber | None
    bye: bool = False


def allows_byes(state: Tournament, stage: Stage) -> bool:
    return state.setup.table_size == 2 or (stage.knockout and not stage.final)


def without_opponents(state: Tournament) -> list[str]:
    """Those who are the only one of their division to be expected in the latest round, or else the first."""
    round_number = max(len(state.stages), 1)
    fields = (state.expected_in(division, round_number) for division in state.settings.divisions)
    return [field[0] for field in fields if len(field) == 1]


def unplaced(state: Tournament, stage: Stage) -> list[str]:
    """Active entrants who came after the round was paired, and have been neither seated nor left out by hand."""
    stage = joined(state).stage(stage.number)
    placed = stage.seated | stage.moved | set(without_opponents(state))
    expected = (entrant for division in state.divisions for entrant in state.expected_in(division, stage.number))
    return [] if stage.knockout else [entrant for entrant in expected if entrant not in placed]


def _reason_to_leave_out(state: Tournament, draft: Stage, entrant: str) -> str:
    if entrant in state.merges:
        return "has had two entries merged"
    if not state.entrants[entrant].active:
        return "has withdrawn"
    is_absent = draft.number in state.entrants[entrant].absent_rounds and not draft.knockout
    return "will miss this round" if is_absent and entrant not in draft.moved else ""


def changes_since(state: Tournament, draft: Stage, name: Name) -> list[str]:
    """Why a draft can no longer be released as it is."""
    reasons = {entrant: _reason_to_leave_out(state, draft, entrant) for entrant in draft.seated}
    changes = sorted(f"{name(entrant)} {reason}" for entrant, reason in reasons.items() if reason)
    changes += [f"{name(each)} has no table" for each in unplaced(state, draft)]
    if draft.knockout and not draft.moved and draft.contenders != qualifiers(state, draft.cut):
        changes.append("the top of the standings has changed")
    elif is_stale(state, draft):
        changes.append("the standings that it was drawn from have changed")
    return changes


def release(state: Tournament, number: int, name: Name) -> e.RoundReleased:
    """A tie stops a cut. It does not stop a plain final, where only the page insists on a decision."""
    stage = state.stage(number)
    if stage.released:
        raise NotNow("round_released", f"Round {number} has already been released.")
    if state.paused_at:
        raise NotNow("tournament_paused", "The tables are paused. Resume them first.")
    if number > state.settings.rounds and not stage.knockout:
        raise NotNow("all_rounds_played", f"The tournament now has {state.settings.rounds} round(s). Add one first.")
    if changes := changes_since(state, stage, name):
        remedy = "Pair again." if is_stale(state, stage) else "Pair again, or move them."
        detail = f"Since this draft was made: {'; '.join(changes[:5])}. {remedy}"
        raise NotNow("draft_outdated", detail)
    if stage.cut:
        check_no_tie(state, stage, name)
    return e.RoundReleased(number, stage.final)


def check_no_tie(state: Tournament, draft: Stage, name: Name) -> None:
    for tie in ties_in(state, draft):
        level = ", ".join(name(entrant) for entrant in tie.entrants)
        raise NotNow("tie_undecided", f"These are level, and only {tie.places} can go on: {level}. Decide that first.")


def take_back(state: Tournament, number: int, games: Games) -> e.RoundTakenBack:
    stage = state.stage(number)
    if not stage.released:
        raise NotNow("round_not_released", f"Round {number} is still a draft.")
    if stage is not state.stages[-1]:
        raise NotNow("round_is_over", f"Round {number} is over, so it cannot be taken back.")
    for table in stage.tables:
        if has_begun(table, games):
            raise NotNow("table_has_begun", f"Table {table.number} has begun, so the round cannot be taken back.")
    return e.RoundTakenBack(number)


def moves_to_play_again(state: Tournament, number: int, table_number: int, games: Games) -> list[Move]:
    table = state.stage(number).table(table_number)
    if not is_void(table, games):
        raise NotNow("table_not_void", f"Only a void table plays again, and table {table_number} is not void.")
    still_in = [entrant for entrant in table.entrants if state.is_active(entrant)]
    if not still_in:
        raise NotNow("already_withdrawn", f"Everyone at table {table_number} has withdrawn.")
    return [Move(entrant, table_number) for entrant in still_in]


def move(state: Tournament, number: int, moves: Sequence[Move], games: Games, name: Name) -> e.EntrantsMoved:
    """A move to a void table has it play again. A table that gets a new game drops those who have withdrawn.

    Where there are byes, someone left alone at a table has one.
    """
    stage = state.stage(number)
    if stage.released and stage is not state.current:
        raise NotNow("round_is_over", f"Round {number} is over, so its seats cannot change.")
    _check_moves(state, stage, moves, name)
    moved = tuple(each.entrant for each in moves)
    byes = [entrant for entrant in stage.byes if entrant not in moved]
    byes += [each.entrant for each in moves if each.bye]

    seats = _seats_after(stage, moves)
    before = {table.number: list(table.entrants) for table in stage.tables}
    targets = {each.table for each in moves}
    playing_again = {table.number for table in stage.tables if is_void(table, games) and table.number in targets}
    changed = sorted(at for at in seats if seats[at] != before.get(at) or at in playing_again)
    for table in stage.tables:
        if table.number in changed and has_begun(table, games):
            raise NotNow("table_has_begun", f"Table {table.number} has begun, so its players cannot change.")
    for at in changed:
        if stage.released:
            seats[at] = [entrant for entrant in seats[at] if state.is_active(entrant)]
        if len(seats[at]) == 1 and allows_byes(state, stage) and not stage.final:
            byes.append(seats[at].pop())
    _check_seats(state, stage, seats)
    _check_seated_once(state, moves, [*byes, *(entrant for entrants in seats.values() for entrant in entrants)], name)
    return e.EntrantsMoved(number, moved, tuple(e.Seating(at, tuple(seats[at])) for at in changed), tuple(byes))


def _check_moves(state: Tournament, stage: Stage, moves: Sequence[Move], name: Name) -> None:
    if len({each.entrant for each in moves}) < len(moves):
        raise BadValue("bad_move", "An entrant is moved twice.")
    for each in moves:
        state.entrance(each.entrant)
        if not state.is_active(each.entrant) and (each.table or each.bye):
            raise NotNow("already_withdrawn", f"{name(each.entrant)} has withdrawn. Bring them back first.")
        if each.bye and (each.table or not allows_byes(state, stage)):
            raise BadValue("bad_move", "A bye has no table, and exists only where tables seat 2, or in a knockout.")


def _check_seated_once(state: Tournament, moves: Sequence[Move], seated: list[str], name: Name) -> None:
    """A merged entrant may already sit under their other id."""
    times = Counter(map(state.entry_of, seated))
    for each in moves:
        if (each.table or each.bye) and times[state.entry_of(each.entrant)] > 1:
            raise BadValue("bad_move", f"{name(each.entrant)} already has a seat in this round.")


def _seats_after(stage: Stage, moves: Sequence[Move]) -> Seats:
    target = {each.entrant: each.table for each in moves}
    seats = {
        table.number: [entrant for entrant in table.entrants if target.get(entrant, table.number) == table.number]
        for table in stage.tables
    }
    for each in moves:
        if each.table and each.entrant not in seats.setdefault(each.table, []):
            seats[each.table].append(each.entrant)
    return seats


def _check_seats(state: Tournament, stage: Stage, seats: Seats) -> None:
    tables_by_division: Counter[str | None] = Counter()
    for at, entrants in seats.items():
        if entrants and len(entrants) not in SHARES:
            raise BadValue("bad_move", f"Table {at} would have {len(entrants)}. A table seats 2 to 4, or nobody.")
        divisions = {state.entrants[entrant].division for entrant in entrants}
        if len(divisions) > 1:
            raise BadValue("bad_move", f"Table {at} would mix divisions.")
        if at not in stage.third_place:
            tables_by_division.update(divisions)
    if not tables_by_division:
        raise BadValue("bad_move", "That would leave the round with no table.")
    if stage.final and max(tables_by_division.values()) > 1:
        raise BadValue("bad_move", "A final has just one table.")


def evolve_seats(state: Tournament, event: Event) -> Tournament:
    match event:
        case e.RoundDrafted(number, seatings, byes, final, cut, advance, third_place):
            tables = tuple(Table(each.number, each.entrants) for each in seatings)
            draft = Stage(number, tables, byes, final, cut=cut, advance=advance, third_place=third_place)
            drawn_from = state.drawn_from | {number: replace(state, stages=state.released, drawn_from={})}
            return replace(state, stages=(*state.released, draft), drawn_from=drawn_from, drafts=state.drafts + 1)
        case e.EntrantsMoved(number, moved, seatings, byes):
            stage = state.stage(number)
            tables = _reseated(stage, seatings)
            return state.with_stage(number, tables=tables, byes=byes, moved=stage.moved | set(moved))
        case e.RoundReleased(number):
            return state.with_stage(number, released=True)
        case e.RoundTakenBack(number):
            tables = tuple(Table(table.number, table.entrants) for table in state.stage(number).tables)
            state = state.with_stage(number, released=False, tables=tables, ends_at=None, minutes=None)
            return replace(state, decisions=tuple(each for each in state.decisions if each.round != number))
    return state


def _reseated(stage: Stage, seatings: Sequence[e.Seating]) -> tuple[Table, ...]:
    """A table that is seated again loses its game, and keeps its clock."""
    tables = {table.number: table for table in stage.tables}
    for each in seatings:
        ends_at = tables[each.number].ends_at if each.number in tables else stage.ends_at
        tables[each.number] = Table(each.number, each.entrants, ends_at=ends_at)
    return tuple(tables[number] for number in sorted(tables) if tables[number].entrants)
