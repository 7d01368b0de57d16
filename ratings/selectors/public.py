"""Ratings and histories for outsiders, under the names that the club shows in public."""

from collections.abc import Sequence

from clubs.spelling import sort_key
from privacy.names import public_names
from ratings.selectors.games import Part
from ratings.selectors.players import PlayerDocument, RatingDocument, rating_list
from ratings.selectors.records import Rivalry


def use_public_names(club: int, documents: Sequence[PlayerDocument | RatingDocument | Part | Rivalry]) -> None:
    """It changes the documents that it is given."""
    ids = [each.id if isinstance(each, PlayerDocument) else each.player for each in documents]
    names = public_names(club, ids)
    for player, document in zip(ids, documents, strict=True):
        document.name = names[player].name
        document.display_name = names[player].display_name
        if isinstance(document, PlayerDocument | RatingDocument):
            document.group = names[player].group


def public_rating_list(club: int) -> list[RatingDocument]:
    rows = rating_list(club)
    use_public_names(club, rows)
    return sorted(rows, key=lambda row: (row.rank, sort_key(row.display_name)))
