"""One spelling for each of a club's groups."""

from collections.abc import Sequence

from django.db.models import Min

from clubs.models import Player
from clubs.players.namesakes import retag
from clubs.spelling import group_key


def club_spellings(club: int, groups: Sequence[str]) -> list[str]:
    """Each group as the club spells it. One that is new to the club is spelled as it first comes here."""
    spellings: dict[str, str] = {}
    for group in [*_groups(club), *groups] if any(groups) else groups:
        spellings.setdefault(group_key(group), group)
    return [spellings[group_key(group)] for group in groups]


def respell_group(club: int, spelling: str) -> None:
    """For all its members. Call it inside `writing`."""
    others = [group for group in _groups(club) if group_key(group) == group_key(spelling)]
    members = Player.objects.filter(club=club, group__in=others)
    namesakes = set(members.exclude(tag="").values_list("key", flat=True))
    members.update(group=spelling)
    retag(club, namesakes)


def _groups(club: int) -> list[str]:
    """The oldest first."""
    members = Player.objects.filter(club=club).exclude(group="")
    return [
        group for group, _ in members.values_list("group").annotate(since=Min("added_at")).order_by("since", "group")
    ]
