"""What a season reads from each tournament's log, kept for as long as the log is unchanged."""

from collections import Counter
from functools import lru_cache
from itertools import combinations

from msgspec import Struct
from msgspec.structs import replace

from clubs.players.selectors import Merges
from eventlog import store
from eventlog.models import StoredEvent
from results.seasons.models import Season
from results.seasons.rules.divisions import Naming
from results.seasons.rules.finishes import finishes_of, games_played
from results.seasons.rules.points import Finish
from results.seasons.selectors.loading import oldest_first
from tournaments.models import TournamentRow
from tournaments.rules.divisions import successors
from tournaments.rules.events import TournamentConfigured
from tournaments.rules.rounds import Meetings
from tournaments.rules.state import Tournament
from tournaments.selectors.loading import LoadedTournament, folds
from tournaments.services.matching import entrants_by_player


class Week(Struct, frozen=True):
    finishes: list[Finish]
    namings: list[Naming]


def week_of(row: TournamentRow, merges: Merges) -> Week:
    """Its finishes are by player. The club's merges matter to the places only where they join two of those placed."""
    week = _week(row.pk, row.head, frozenset())
    players = {finish.player: merges.current_id(finish.player) for finish in week.finishes}
    if len(set(players.values())) < len(players):
        week = _week(row.pk, row.head, frozenset(players.items()))
    return replace(week, finishes=[replace(finish, player=players[finish.player]) for finish in week.finishes])


@lru_cache(maxsize=1000)
def _week(tournament: str, head: str, merged: frozenset[tuple[str, str]]) -> Week:
    state = _state(tournament, head)
    players = dict(merged)
    finishes = finishes_of(state, lambda entrant: players.get(entrant, entrant))
    return Week(finishes, _namings(tournament, state) if state.settings.divisions else [])


@lru_cache(maxsize=1000)
def games_in(tournament: str, head: str) -> list[tuple[str, ...]]:
    return games_played(_state(tournament, head))


def _state(tournament: str, head: str) -> Tournament:
    """`fold_many` keeps no fold, so a long season does not push out those of the tournaments being played."""
    return folds.fold_many({tournament: head})[tournament]


def _namings(tournament: str, state: Tournament) -> list[Naming]:
    stored = StoredEvent.objects.filter(stream=tournament, type=TournamentConfigured.type, seq__lte=state.version)
    before = replace(state, settings=replace(state.settings, divisions=()))
    namings = []
    for position, record in store.select(stored.order_by("seq")):
        settings = record.entry().event
        assert isinstance(settings, TournamentConfigured)
        was = {new: old for old, new in successors(before, settings.divisions).items()}
        namings.append(Naming(position, tournament, {name: was.get(name) for name in settings.divisions}))
        before = replace(before, settings=settings)
    return namings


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
