"""The standings, for the staff and for the room."""

from dataclasses import dataclass
from itertools import groupby

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from tournaments import permissions
from tournaments.forms.rounds import TieForm
from tournaments.pages.frame import load, tournament_page
from tournaments.rules import merges
from tournaments.rules.ranking import TieBreak
from tournaments.rules.state import Division
from tournaments.rules.ties import is_in_force
from tournaments.selectors.loading import LoadedTournament
from tournaments.selectors.naming import Names, ShownEntrant, staff_names
from tournaments.selectors.standings import StandingDocument, TeamDocument, standing_documents, team_documents
from tournaments.selectors.warnings import entered_twice
from web.pages import StaffRequest, require


@dataclass(frozen=True)
class Column:
    heading: str
    decimals: str  # as `floatformat` takes them
    meaning: str


_COLUMNS: dict[TieBreak, Column] = {
    "share": Column("Share", "3", "Share adds up your total over your table's mean."),
    "opponents": Column("Opponents", "2", "Opponents is the mean of their points."),
    "score": Column("Score", "0", "Score adds up your totals."),
    "spread": Column("Spread", "-1", "Spread adds up your total less your opponents' mean."),
    "wins": Column("Wins", "-2", "Wins counts first places, byes and walkovers."),
    "head_to_head": Column("Head to head", "0", "Head to head is your wins less losses against those level with you."),
}


@dataclass(frozen=True)
class Cell:
    value: float
    decimals: str
    decides: bool


@dataclass(frozen=True)
class ShownRow:
    standing: StandingDocument
    tie_breaks: list[Cell]

    @property
    def decided_by(self) -> str:
        decider = self.standing.decided_by or ""
        return "no-shows" if decider == "no_shows" else decider.replace("_", " ")


@dataclass(frozen=True)
class ShownStandings:
    columns: list[Column]
    divisions: list[tuple[Division, list[ShownRow]]]
    teams: list[tuple[TeamDocument, list[ShownEntrant]]]


def shown_standings(tournament: LoadedTournament, names: Names) -> ShownStandings:
    settings = tournament.state.settings

    def shown(row: StandingDocument) -> ShownRow:
        cells = [
            Cell(getattr(row, name), _COLUMNS[name].decimals, name == row.decided_by) for name in settings.tie_breaks
        ]
        return ShownRow(row, cells)

    by_division = groupby(standing_documents(tournament, names=names), lambda row: row.division)
    teams = team_documents(tournament, names=names) if settings.team_size else []
    return ShownStandings(
        columns=[_COLUMNS[name] for name in settings.tie_breaks],
        divisions=[(division, [shown(row) for row in rows]) for division, rows in by_division],
        teams=[(team, [names.by_shown_id[each] for each in team.entrants]) for team in teams],
    )


@require_safe
@require(permissions.READ_TOURNAMENTS)
def standings_page(request: StaffRequest, tournament: str) -> HttpResponse:
    loaded = load(request, tournament)
    state = loaded.state
    names = staff_names(loaded)
    decisions = []
    for at, decision in enumerate(state.decisions):
        ahead = names.of(entrant for entrant in decision.ahead if entrant in state.entrants)
        behind = names.of(entrant for entrant in decision.behind if entrant in state.entrants)
        stands = is_in_force(state, at)
        can_change = stands and decision.round == len(state.released) and not state.closed
        form = TieForm(level=ahead + behind) if can_change else None
        decisions.append({"ahead": ahead, "behind": behind, "reason": decision.reason, "stands": stands, "form": form})
    return tournament_page(
        request,
        loaded,
        "standings",
        "standings",
        standings=shown_standings(loaded, names),
        adjustments=[(names.entrants[each.entrant], each) for each in state.adjustments],
        decisions=decisions,
        entered_twice=entered_twice(loaded),
        would_be_joined=bool(merges.follow(state, loaded.merges.current_id)),
        head=loaded.row.head,
    )
