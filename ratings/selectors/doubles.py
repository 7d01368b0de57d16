"""Likely doubles, with what their games tell."""

from msgspec import Struct

from clubs.players.doubles import likely_doubles
from ratings.selectors.games import have_played_each_other
from ratings.selectors.players import PlayerDocument, player_documents


class Double(Struct):
    """Two players who may be one. `into` has the more games, so is the likelier one to keep."""

    player: PlayerDocument
    into: PlayerDocument


def doubles_of(club: int) -> list[Double]:
    """Two who have played each other are left out."""
    pairs = likely_doubles(club)
    players = {player.pk: player for pair in pairs for player in pair}
    documents = {document.id: document for document in player_documents(club, list(players.values()))}
    opponents = have_played_each_other(set(players))
    doubles = []
    for one, other in pairs:
        if frozenset((one.pk, other.pk)) not in opponents:
            lesser, greater = sorted((documents[one.pk], documents[other.pk]), key=_claim_to_stay)
            doubles.append(Double(lesser, greater))
    return doubles


def _claim_to_stay(player: PlayerDocument) -> tuple[int, bool, bool]:
    return player.games, bool(player.member_number), bool(player.group)
