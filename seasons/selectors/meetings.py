"""Who has met whom in a season, for `mix` to go by."""

from collections import Counter, defaultdict
from itertools import combinations

from ratings.models import Placing
from seasons.models import Season
from tournaments.rules.rounds import Meetings
from tournaments.selectors.loading import Loaded
from tournaments.services.matching import entrants_by_player


def meetings_in_other_weeks(tournament: Loaded) -> Meetings:
    """How often each two of its entrants have played each other, in the other tournaments of its seasons."""
    seasons = Season.objects.filter(club=tournament.club).values_list("tournaments", flat=True)
    others = {other for weeks in seasons if tournament.id in weeks for other in weeks} - {tournament.id}
    entrants = entrants_by_player(tournament)
    tables = defaultdict(set)
    for game, player in Placing.objects.filter(result__tournament__in=others).values_list("result", "player"):
        if player in entrants:
            tables[game].add(entrants[player])
    return Counter(pair for table in tables.values() for pair in combinations(sorted(table), 2))
