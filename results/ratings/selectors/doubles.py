"""Likely doubles, with what their games tell."""

from msgspec import Struct

from clubs.models import Player
from clubs.players.doubles import likely_doubles
from results.ratings.selectors.games import have_played_each_other
from results.ratings.selectors.players import PlayerDocument, player_documents


class Double(Struct):
    """Two players who may be one. `into` has the more games, so is the likelier one to keep."""

    player: PlayerDocument
    into: PlayerDocument


def doubles_of(club: int) -> list[tuple[Player, Player]]:
    """Two who have played each other are left out."""
    pairs = likely_doubles(club)
    opponents = have_played_each_other({player.pk for pair in pairs for player in pair})
    return [(one, other) for one, other in pairs if frozenset((one.pk, other.pk)) not in opponents]


def double_documents(club: int, pairs: list[tuple[Player, Player]]) -> list[Double]:
    players = {player.pk: player for pair in pairs for player in pair}
    documents = {document.id: document for document in player_documents(club, list(players.values()))}
    return [Double(*sorted((documents[one.pk], documents[other.pk]), key=_claim_to_stay)) for one, other in pairs]


def _claim_to_stay(player: PlayerDocument) -> tuple[int, bool, bool]:
    return player.games, bool(player.member_number), bool(player.group)
