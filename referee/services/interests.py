"""Erasing a group's name from the staff's interests."""

from collections.abc import Collection

from clubs.interests import erase_empty_groups
from tournaments.models import GroupName, TournamentRow


def follow_erasure(club: int, erased: Collection[str], **kwargs: object) -> None:
    tournaments = TournamentRow.objects.filter(club=club).values("pk")
    erase_empty_groups(club, GroupName.objects.filter(tournament__in=tournaments).values_list("name", flat=True))
