"""Finding players from a permanent card, which anyone may have scanned."""

from clubs.models import Player
from clubs.spelling import matches, name_key, search_text, sort_key
from privacy.names import public_names

FEWEST_LETTERS = 2
MOST_FOUND = 8


def find_players(club: int, search: str) -> dict[str, str]:
    """Public names, by id. A pad shows its players in full, so a hidden name is found only by typing all of it."""
    if len(name_key(search)) < FEWEST_LETTERS:
        return {}
    players = Player.objects.filter(club=club, erased=False, merged_into=None).values_list("pk", "name")
    names = {player: name for player, name in players if matches(search, name)}
    public = public_names(club, names)
    typed_whole = {player for player, name in names.items() if _words(name) == _words(search)}
    found = [player for player, name in names.items() if player in typed_whole or public[player].name == name]
    found.sort(key=lambda player: (player not in typed_whole, sort_key(public[player].display_name)))
    return {player: public[player].display_name for player in found[:MOST_FOUND]}


def _words(name: str) -> set[str]:
    return set(search_text(name).split())
