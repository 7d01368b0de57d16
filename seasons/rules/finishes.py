"""What a season takes from a tournament."""

from seasons.rules.points import Finish
from tournaments.rules.placings import standings_of
from tournaments.rules.state import Tournament


def finishes_of(state: Tournament) -> list[Finish]:
    """Of those who have a rank and have finished a game. Entering earns nothing, and nor does a bye alone."""
    played = {entrant for _, table in state.tables() if table.scores for entrant in table.entrants}
    return [
        Finish(row.entrant, row.rank, row.points, state.entrants[row.entrant].division)
        for row in standings_of(state)
        if row.ranked and row.entrant in played
    ]
