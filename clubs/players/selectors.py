"""Finding players. The id of one who was merged into another still leads to that other."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from clubs.models import Player, display_name
from clubs.spelling import matches, sort_key
from eventlog.refusals import Missing


class Naming(NamedTuple):
    name: str
    display_name: str


def namings(ids: Iterable[str]) -> dict[str, Naming]:
    players = Player.objects.filter(pk__in=set(ids)).values_list("pk", "name", "tag")
    return {player: Naming(name, display_name(name, tag)) for player, name, tag in players}


class Merges:
    """Which of a club's players have been merged into which."""

    def __init__(self, club: int) -> None:
        merged = Player.objects.filter(club=club, merged_into__isnull=False)
        self.into: Mapping[str, str] = dict(merged.values_list("pk", "merged_into"))

    def current_id(self, player: str) -> str:
        while player in self.into:
            player = self.into[player]
        return player

    def ids_of(self, player: str) -> list[str]:
        """Every id that stands for the same person, the current one first."""
        current = self.current_id(player)
        return [current, *(merged for merged in self.into if self.current_id(merged) == current)]


def find_record(club: int, player: str) -> Player:
    """The very row, even if it has been merged into another."""
    found = Player.objects.filter(club=club, pk=player).first()
    if found is None:
        raise Missing("unknown_player", "The club has no such player.")
    return found


def find_player(club: int, player: str) -> Player:
    return find_record(club, Merges(club).current_id(player))


def list_players(club: int, search: str = "") -> list[Player]:
    """Each person once, by name. A search also reads groups, member numbers and the names of merged doubles."""
    rows = list(Player.objects.filter(club=club, erased=False))
    merges = Merges(club)
    found = {
        merges.current_id(row.pk)
        for row in rows
        if not search or matches(search, row.own_name, row.group, row.member_number)
    }
    return sorted((row for row in rows if row.pk in found), key=lambda row: (sort_key(row.display_name), row.pk))


def merged_into(player: Player) -> list[Player]:
    """The doubles that now stand for this player."""
    doubles = Player.objects.filter(pk__in=Merges(player.club_id).ids_of(player.pk)[1:])
    return sorted(doubles, key=lambda double: sort_key(double.own_name))
