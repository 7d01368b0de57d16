"""The standings of players and of teams, as clients see them."""

from typing import Literal

from django.http import StreamingHttpResponse
from msgspec import Struct

from tournaments.rules.divisions import division_named
from tournaments.rules.placings import division_standings, standings_of
from tournaments.rules.ranking import Decider, Standing
from tournaments.rules.state import Entrance
from tournaments.rules.teams import USUAL_TEAM_SIZE, team_standings
from tournaments.selectors.loading import Loaded
from web.spreadsheets import csv_response

EntrantStatus = Literal["playing", "withdrawn", "disqualified"]

_CSV_COLUMNS = (
    "rank",
    "entrant",
    "name",
    "points",
    "share",
    "opponents",
    "score",
    "group",
    "games",
    "decided_by",
    "status",
    "ranked",
    "division",
    "spread",
    "wins",
    "head_to_head",
    "adjustment",
)


class StandingDocument(Struct):
    """Ranks come from exact fractions. `decided_by` is what parted this row from its neighbours, if points did not.

    Each division is ranked from 1. Someone who never played, or is disqualified, is not `ranked`, and comes last.
    `points` include the `adjustment`, which is the sum of penalties and grants.
    """

    rank: int
    entrant: str
    name: str
    display_name: str
    group: str
    division: str | None
    points: float
    share: float
    opponents: float
    score: int
    spread: float
    wins: float
    head_to_head: int
    adjustment: int
    games: int
    byes: int
    shared: bool
    ranked: bool
    decided_by: Decider | None
    active: bool
    status: EntrantStatus


def status_of(entrance: Entrance) -> EntrantStatus:
    if entrance.disqualified:
        return "disqualified"
    return "playing" if entrance.active else "withdrawn"


def _document(tournament: Loaded, row: Standing) -> StandingDocument:
    entrance = tournament.state.entrants[row.entrant]
    return StandingDocument(
        rank=row.rank,
        entrant=row.entrant,
        name=tournament.players[row.entrant].name,
        display_name=tournament.name(row.entrant),
        group=tournament.group(row.entrant),
        division=entrance.division,
        points=float(row.points),
        share=float(row.share),
        opponents=float(row.opponents),
        score=row.score,
        spread=float(row.spread),
        wins=float(row.wins),
        head_to_head=row.head_to_head,
        adjustment=row.adjustment,
        games=row.games,
        byes=row.byes,
        shared=row.shared,
        ranked=row.ranked,
        decided_by=row.decided_by,
        active=entrance.active,
        status=status_of(entrance),
    )


def standing_documents(tournament: Loaded, division: str | None = None) -> list[StandingDocument]:
    """Of the division with that name, or else of each in turn."""
    state = tournament.state
    rows = division_standings(state, division_named(state, division)) if division else standings_of(state)
    return [_document(tournament, row) for row in rows]


def standings_csv(tournament: Loaded, division: str | None = None) -> StreamingHttpResponse:
    documents = standing_documents(tournament, division)
    rows = [[_cell(getattr(row, column)) for column in _CSV_COLUMNS] for row in documents]
    return csv_response("standings.csv", _CSV_COLUMNS, rows)


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return round(value, 4) if isinstance(value, float) else value


class TeamDocument(Struct):
    """`entrants` are the members whose points count, best first."""

    rank: int
    group: str
    points: float
    entrants: tuple[str, ...]
    shared: bool
    decided_by: Decider | None


def team_documents(tournament: Loaded, best: int | None = None, division: str | None = None) -> list[TeamDocument]:
    state = tournament.state
    size = best or state.settings.team_size or USUAL_TEAM_SIZE
    return [
        TeamDocument(
            rank=team.rank,
            group=tournament.group_names[team.group],
            points=float(team.points),
            entrants=team.entrants,
            shared=team.shared,
            decided_by=team.decided_by,
        )
        for team in team_standings(state, size, division_named(state, division) if division else None)
    ]
