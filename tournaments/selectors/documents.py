"""A tournament as clients see it."""

from fractions import Fraction

from django.http import StreamingHttpResponse
from msgspec import Struct
from msgspec.structs import asdict

from eventlog.facts import stamp
from games.rules.equipment import Mode, Settings
from tournaments.rules import Method, TieBreak
from tournaments.rules.events import Finish
from tournaments.rules.ranking import Decider
from tournaments.rules.results import standings_of
from tournaments.rules.state import Stage
from tournaments.selectors.loading import Loaded
from web.spreadsheets import csv_response


class TournamentDocument(Struct):
    """`round` is the last that was released, or 0. `draft` is the number of the round in draft, if any."""

    id: str
    version: int
    name: str
    mode: Mode
    table_size: int
    pairing: Method
    rounds: int
    tie_breaks: tuple[TieBreak, ...]
    round_minutes: int | None
    public: bool
    dictionary: str
    tile_set: str
    rules: Settings
    round: int
    draft: int | None
    paused: bool
    message: str
    closed: bool


def tournament_document(tournament: Loaded) -> TournamentDocument:
    state = tournament.state
    setup, settings, released = state.setup, state.settings, len(state.released)
    return TournamentDocument(
        *(tournament.id, state.version, settings.name, setup.mode, setup.table_size, setup.pairing, settings.rounds),
        *(settings.tie_breaks, settings.round_minutes, settings.public, setup.dictionary, setup.tile_set),
        rules=setup.rules.settings(setup.mode),
        round=released,
        draft=released + 1 if len(state.stages) > released else None,
        paused=state.paused_at is not None,
        message=state.message,
        closed=state.closed,
    )


class EntrantDocument(Struct):
    """`id` is the player's at entry, and `player` is theirs now: the two differ only after a merge.

    `display_name` tells namesakes apart.
    """

    id: str
    player: str
    name: str
    display_name: str
    group: str
    active: bool
    checked_in: bool


def entrant_document(tournament: Loaded, entrant: str) -> EntrantDocument:
    player = tournament.players[entrant]
    entrance = tournament.state.entrants[entrant]
    return EntrantDocument(
        id=entrant,
        player=tournament.merges.current_id(entrant),
        name=player.name,
        display_name=player.display_name,
        group=player.group,
        active=entrance.active,
        checked_in=entrance.checked_in,
    )


class TableDocument(Struct):
    """`head` is the game's head hash when its result was recorded, and null for a paper result."""

    number: int
    entrants: tuple[str, ...]
    game: str | None
    scores: tuple[Finish, ...] | None
    head: str | None
    ends_at: str | None


class RoundDocument(Struct):
    number: int
    released: bool
    final: bool
    tables: list[TableDocument]
    byes: tuple[str, ...]


def round_document(stage: Stage) -> RoundDocument:
    tables = [
        TableDocument(
            each.number, each.entrants, each.game, each.scores, each.head, stamp(each.ends_at) if each.ends_at else None
        )
        for each in stage.tables
    ]
    return RoundDocument(stage.number, stage.released, stage.final, tables, stage.byes)


class StandingDocument(Struct):
    """Ranks come from exact fractions. `decided_by` is what parted this row from its neighbours, if points did not."""

    rank: int
    entrant: str
    name: str
    display_name: str
    group: str
    points: float
    share: float
    opponents: float
    score: int
    games: int
    byes: int
    shared: bool
    decided_by: Decider | None
    active: bool


def standing_documents(tournament: Loaded) -> list[StandingDocument]:
    return [
        StandingDocument(
            **{name: float(value) if isinstance(value, Fraction) else value for name, value in asdict(row).items()},  # type: ignore[arg-type]
            name=tournament.players[row.entrant].name,
            display_name=tournament.name(row.entrant),
            group=tournament.players[row.entrant].group,
            active=tournament.state.entrants[row.entrant].active,
        )
        for row in standings_of(tournament.state)
    ]


def standings_csv(tournament: Loaded) -> StreamingHttpResponse:
    heading = ("rank", "entrant", "name", "points", "share", "opponents", "score", "group", "games", "decided_by")
    rows = [[getattr(row, column) for column in heading] for row in standing_documents(tournament)]
    return csv_response(
        "standings.csv",
        heading,
        ([round(cell, 4) if isinstance(cell, float) else cell for cell in row] for row in rows),
    )
