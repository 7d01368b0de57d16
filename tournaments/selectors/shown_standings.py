"""The standings as a table shows them: with a column for each tie-break, and the one that decided marked."""

from dataclasses import dataclass
from itertools import groupby

from tournaments.rules.ranking import TieBreak
from tournaments.rules.state import Division
from tournaments.selectors.loading import LoadedTournament
from tournaments.selectors.naming import Names, ShownEntrant
from tournaments.selectors.standings import StandingDocument, TeamDocument, standing_documents, team_documents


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
