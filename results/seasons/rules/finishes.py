"""What a season takes from a tournament."""

from results.seasons.rules.points import Finish
from tournaments.rules.attendance import who_played
from tournaments.rules.merges import PersonOf
from tournaments.rules.placings import places
from tournaments.rules.state import Tournament


def finishes_of(state: Tournament, person_of: PersonOf) -> list[Finish]:
    """One for each person who has earned a place, under the id of their entry."""
    return [
        Finish(row.entrant, row.rank, row.points, state.entrants[row.entrant].division)
        for row in places(state, person_of)
    ]


def games_played(state: Tournament) -> list[tuple[str, ...]]:
    """The entrants who played each."""
    tables = (who_played(table.scores or ()) for _, table in state.tables())
    return [tuple(finish.entrant for finish in played) for played in tables if played]
