"""One entrant's tournament, round by round."""

from functools import lru_cache

from msgspec import Struct

from eventlog.refusals import Missing
from tournaments.rules.events import Finish
from tournaments.rules.knockout import title_of
from tournaments.rules.merges import joined
from tournaments.rules.placings import standings_after
from tournaments.rules.ranking import Standing
from tournaments.rules.state import Division, Stage, Tournament
from tournaments.selectors.loading import LoadedTournament


class RoundPlayed(Struct):
    """`table` is null for a bye or a missed round. `rank` and `points` are as they stood after it, or stand now."""

    round: int
    title: str
    table: int | None
    game: str | None
    bye: bool
    opponents: tuple[str, ...]
    scores: tuple[Finish, ...] | None
    rank: int | None
    points: float
    shared: bool


def rounds_played(tournament: LoadedTournament, entrant: str) -> list[RoundPlayed]:
    """Released rounds only. Knockout rounds that went on without them are left out."""
    state = joined(tournament.state)
    if entrant not in state.entrants:
        raise Missing("not_found", "The tournament has no such entrant.")
    entrant = state.entry_of(entrant)
    stages = [stage for stage in state.released if entrant in stage.seated or not stage.knockout]
    return [_round_played(state, stage, entrant) for stage in stages]


def final_standing(state: Tournament, entrant: str) -> Standing | None:
    """Once it is closed, if they have a rank."""
    if not state.closed:
        return None
    row = _rows_after(state, len(state.released), state.entrants[entrant].division)[entrant]
    return row if row.ranked else None


def _round_played(state: Tournament, stage: Stage, entrant: str) -> RoundPlayed:
    table = next((table for table in stage.tables if entrant in table.entrants), None)
    row = _rows_after(state, stage.number, state.entrants[entrant].division)[entrant]
    return RoundPlayed(
        round=stage.number,
        title="Third place" if table and table.number in stage.third_place else title_of(state, stage),
        table=table.number if table else None,
        game=table.game if table else None,
        bye=entrant in stage.byes,
        opponents=tuple(other for other in table.entrants if other != entrant) if table else (),
        scores=table.scores if table else None,
        rank=row.rank if row.ranked else None,
        points=float(row.points),
        shared=row.shared,
    )


@lru_cache(64)
def _rows_after(state: Tournament, number: int, division: Division) -> dict[str, Standing]:
    """Remembered for each version of the tournament, since every phone in the hall asks."""
    return {row.entrant: row for row in standings_after(state, number, division)}
