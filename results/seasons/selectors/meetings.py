"""Who has met whom in a season, for `mix` to go by."""

from collections import Counter
from itertools import combinations

from results.seasons.models import Season
from results.seasons.selectors.loading import oldest_first
from results.seasons.selectors.weeks import games_in
from tournaments.rules.rounds import Meetings
from tournaments.selectors.loading import LoadedTournament
from tournaments.services.matching import entrants_by_player


def meetings_in_other_weeks(tournament: LoadedTournament, **kwargs: object) -> Meetings:
    """How often each two of its entrants have played each other, in the other tournaments of its seasons."""
    seasons = Season.objects.filter(club=tournament.club).values_list("tournaments", flat=True)
    others = {other for weeks in seasons if tournament.id in weeks for other in weeks} - {tournament.id}
    entrants = entrants_by_player(tournament)
    met: Counter[tuple[str, str]] = Counter()
    for row in oldest_first(tournament.club, others):
        for game in games_in(row.pk, row.head):
            players = {tournament.merges.current_id(entrant) for entrant in game}
            here = sorted(entrants[player] for player in players if player in entrants)
            met.update(combinations(here, 2))
    return met
