"""Finding seasons, and their tournaments."""

from collections.abc import Iterable

from django.db.models import QuerySet

from eventlog.refusals import Missing
from results.seasons.models import Season
from tournaments.models import TournamentRow


def seasons_of(club: int) -> QuerySet[Season]:
    """The newest first."""
    return Season.objects.filter(club=club).order_by("-created_at", "pk")


def find_season(club: int, season: str) -> Season:
    found = Season.objects.filter(club=club, pk=season).first()
    if found is None:
        raise Missing("unknown_season", "The club has no such season.")
    return found


def oldest_first(club: int, tournaments: Iterable[str]) -> list[TournamentRow]:
    return list(TournamentRow.objects.filter(club=club, pk__in=tournaments).order_by("created_at", "pk"))
