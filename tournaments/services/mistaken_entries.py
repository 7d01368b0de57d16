"""What a removed entry leaves behind in the club."""

from clubs.players.namesakes import set_aside
from clubs.players.selectors import Merges, find_record
from eventlog.models import StoredEvent
from eventlog.searching import naming
from games.models import SeatRow
from tournaments.models import TournamentRow
from tournaments.rules.events import EntrantAdded
from tournaments.selectors.loading import LoadedTournament, folds


def set_aside_if_unused(tournament: LoadedTournament, removed: str) -> None:
    """With no game, double or other entry, they no longer give a namesake a tag. Call it inside `writing`."""
    club = tournament.club
    if len(Merges(club).ids_of(removed)) > 1 or SeatRow.objects.filter(player=removed).exists():
        return
    entries = naming(club, removed, StoredEvent.objects.filter(club=club, type=EntrantAdded.type))
    others = TournamentRow.objects.filter(pk__in=entries.values("stream")).exclude(pk=tournament.id)
    states = folds.fold_many(dict(others.values_list("pk", "head"))).values()
    if not any(removed in state.entrants for state in states):
        set_aside(find_record(club, removed))
