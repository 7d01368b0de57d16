"""A round as the pages show it."""

from collections import defaultdict
from dataclasses import dataclass

from clubs.sentences import listing
from games.services.notices import Notice
from tournaments.projections import notice_of
from tournaments.rules.drafting import clashes_in
from tournaments.rules.knockout import title_of
from tournaments.rules.progress import Games, Status, has_begun, is_running, is_void, status_of
from tournaments.rules.staleness import rounds_drawn_too_early
from tournaments.rules.state import Division, Stage, Table, Tournament
from tournaments.selectors.naming import Names, ShownEntrant
from tournaments.selectors.progress import game_rows, progress_of
from tournaments.selectors.seats import ShownSeat, shown_seats


@dataclass(frozen=True)
class ShownTable:
    table: Table
    division: Division
    seats: list[ShownSeat]
    status: Status
    has_begun: bool
    is_void: bool
    own_clock: Notice | None
    clashes: list[str]
    is_for_third_place: bool


@dataclass(frozen=True)
class ShownRound:
    stage: Stage
    title: str
    heading: str
    tables: list[ShownTable]
    byes: list[ShownEntrant]
    games: Games
    is_running: bool
    clock: Notice | None
    drawn_before_correction: bool

    @property
    def has_open_seats(self) -> bool:
        return not all(table.has_begun for table in self.tables)


def heading_of(state: Tournament, stage: Stage) -> str:
    title = title_of(state, stage)
    return title if stage.knockout else f"{title} of {state.settings.rounds}"


def shown_round(state: Tournament, stage: Stage, names: Names) -> ShownRound:
    rows = game_rows(stage)
    games = progress_of(rows)
    clashes = {} if stage.released else _clashes(state, stage, names)
    tables = [
        ShownTable(
            table=table,
            division=state.division_of(table),
            seats=shown_seats(state, stage, table, names, rows.get(table.game or "")),
            status=status_of(table, games),
            has_begun=has_begun(table, games),
            is_void=is_void(table, games),
            own_clock=_own_clock(state, stage, table) if is_running(table, games) else None,
            clashes=clashes.get(table.number, []),
            is_for_third_place=table.number in stage.third_place,
        )
        for table in stage.tables
    ]
    running = any(is_running(table, games) for table in stage.tables)
    return ShownRound(
        stage=stage,
        title=title_of(state, stage),
        heading=heading_of(state, stage),
        tables=tables,
        byes=names.of(stage.byes),
        games=games,
        is_running=running,
        clock=notice_of(state, stage.ends_at) if running else None,
        drawn_before_correction=stage.number in rounds_drawn_too_early(state),
    )


def _own_clock(state: Tournament, stage: Stage, table: Table) -> Notice | None:
    return None if table.ends_at == stage.ends_at else notice_of(state, table.ends_at)


def _clashes(state: Tournament, stage: Stage, names: Names) -> dict[int, list[str]]:
    """By table. In a knockout the seeding decides who meets, so only the director's own wishes are pointed out."""
    found = clashes_in(state, stage)
    notes = [(meeting, "were to be kept apart") for meeting in found.kept_apart]
    if not stage.knockout:
        notes += [(meeting, f"met in round {listing(meeting.earlier_rounds)}") for meeting in found.repeats]
        notes += [(meeting, "are in one group") for meeting in found.same_group]
    clashes = defaultdict(list)
    for meeting, note in notes:
        pair = listing(entrant.display_name for entrant in names.of(meeting.entrants))
        clashes[stage.tables[meeting.table - 1].number].append(f"{pair} {note}")
    for table in stage.tables:
        for entrant in names.of(table.entrants):
            fixed = state.entrants[entrant.id].fixed_table
            if fixed not in (None, table.number):
                clashes[table.number].append(f"{entrant.display_name} has table {fixed} as a fixed table")
    return clashes


def places_in(stage: Stage | None) -> dict[str, str]:
    """Where each entrant of the round is, in a word or two."""
    if stage is None:
        return {}
    places = dict.fromkeys(stage.byes, "Bye")
    return places | {entrant: f"Table {table.number}" for table in stage.tables for entrant in table.entrants}
