"""A round as the pages show it, and the frame that a tournament's pages share."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from clubs.models import Person, Player
from clubs.sentences import listing
from games.models import CaseRow, GameRow
from games.services.notices import Notice
from tournaments.projections import notice_of
from tournaments.rules.drafting import clashes_in
from tournaments.rules.events import Finish
from tournaments.rules.state import Stage, Table
from tournaments.selectors.loading import Loaded
from tournaments.services.editing import Sender


@dataclass(frozen=True)
class ShownSeat:
    player: Player
    active: bool
    score: Finish | None
    points: int | None  # while the game is running


@dataclass(frozen=True)
class ShownTable:
    table: Table
    seats: list[ShownSeat]
    status: str
    clock: Notice | None  # only where it differs from the round's
    clashes: list[str]


def _status(table: Table, row: GameRow | None, disputed: bool) -> str:
    if disputed:
        return "case open"
    if table.scores:
        return "finished" if table.head else "on paper"
    if row is None or not row.running:
        return "void" if row else ""
    return "paused" if row.paused else "playing" if row.round else "not begun"


def _clashes(tournament: Loaded, stage: Stage) -> list[tuple[int, str]]:
    found = clashes_in(tournament.state, stage)
    notes = [(each, f"met in round {listing(each.earlier_rounds)}") for each in found.repeats]
    notes += [(each, "are in one group") for each in found.same_group]
    return [(each.table, f"{listing(map(tournament.name, each.entrants))} {note}") for each, note in notes]


def shown_tables(tournament: Loaded, stage: Stage) -> list[ShownTable]:
    state, rows = tournament.state, GameRow.objects.in_bulk([table.game for table in stage.tables])
    disputed = set(CaseRow.objects.filter(club=tournament.club).values_list("game", flat=True))
    clashes, shown = [] if stage.released or stage.final else _clashes(tournament, stage), []
    for index, table in enumerate(stage.tables, 1):
        row, scores = rows.get(table.game), {each.entrant: each for each in table.scores or ()}
        playing = row if row and row.running else None
        seats = [
            ShownSeat(
                tournament.players[each],
                state.entrants[each].active,
                scores.get(each),
                playing.scores[at] if playing and playing.round else None,
            )
            for at, each in enumerate(table.entrants)
        ]
        clock = notice_of(state, table.ends_at) if playing and table.ends_at != stage.ends_at else None
        shown.append(
            ShownTable(
                table,
                seats,
                _status(table, row, table.game in disputed),
                clock,
                [note for at, note in clashes if at == index],
            )
        )
    return shown


def round_context(tournament: Loaded, stage: Stage | None) -> dict[str, Any]:
    if stage is None:
        return {}
    tables = shown_tables(tournament, stage)
    playing = any(not each.table.scores and each.status != "void" for each in tables)
    return {
        "stage": stage,
        "tables": tables,
        "playing": playing,
        "byes": [tournament.players[entrant] for entrant in stage.byes],
        "clock": notice_of(tournament.state, stage.ends_at) if playing else None,
    }


def tournament_page(request: HttpRequest, tournament: Loaded, template: str, tab: str, **context: Any) -> HttpResponse:
    shared = {"section": "tournaments", "tab": tab, "id": tournament.id, "state": tournament.state}
    return render(request, f"tournaments/{template}.html", shared | {"base": f"/tournaments/{tournament.id}"} | context)


def sender_of(person: Person, tournament: str, version: int | None = None) -> Sender:
    return Sender(person.club_id, tournament, person.actor, None if version is None else [version])
