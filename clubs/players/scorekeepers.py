"""Who a table says is keeping its score. A pad goes on sending a name long after it was changed or erased."""

import re
from collections.abc import Sequence

from clubs.models import FormerName, Player
from clubs.names import clean_name
from clubs.players.editing import former_name_digest
from clubs.players.identity import Named, add_players
from clubs.players.selectors import Merges
from clubs.spelling import name_key

_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def scorekeeper_id(club: int, seated: Sequence[str], said: str) -> str | None:
    """The player of that id or name, who is added if new. Call it inside `writing`.

    It is None where the name could be either of two people, or has been erased. The table then answers for itself.
    """
    if said in seated:
        return said
    if _ID.fullmatch(said):
        return Player.objects.filter(club=club, pk=said).values_list("pk", flat=True).first()
    name = clean_name(said, "A scorekeeper's name")
    key = name_key(name)
    former = set(FormerName.objects.filter(digest=former_name_digest(club, name)).values_list("player", flat=True))
    was_erased = None in former
    at_table: set[str | None] = {
        None if player.erased else player.pk
        for player in Player.objects.filter(pk__in=seated)
        if key in (player.key, name_key(player.display_name)) or player.pk in former or (player.erased and was_erased)
    }
    meant = at_table or _elsewhere_in_club(club, key) or former
    if not meant:
        return add_players(club, [Named(name)])[0].pk
    return meant.pop() if len(meant) == 1 else None


def _elsewhere_in_club(club: int, key: str) -> set[str | None]:
    merges = Merges(club)
    named = Player.objects.filter(club=club, key=key, erased=False).values_list("pk", flat=True)
    return {merges.current_id(player) for player in named}
