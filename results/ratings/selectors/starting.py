"""Which starting rating counts for a person, who may have been given one under each of several ids."""

from collections.abc import Collection

from django.db.models import OuterRef, Subquery

from results.ratings.models import Placing, StartingRating


def starts_of(players: Collection[str]) -> dict[str, StartingRating]:
    """The latest that counts. One from a roster does not if its player turns out to have had a rated game already."""
    first_game = Placing.objects.rated().filter(player=OuterRef("player")).order_by("turn", "number", "played_as")
    given = StartingRating.objects.filter(player__in=players).annotate(
        first_number=Subquery(first_game.values("number")[:1]),
        first_played_as=Subquery(first_game.values("played_as")[:1]),
    )
    return {
        start.player: start
        for start in given.order_by("position")
        if start.corrected or start.first_played_as in (None, start.given_to) or start.position < start.first_number
    }


def starting_ratings(players: Collection[str]) -> dict[str, int]:
    """Those with none are left out."""
    if not players or not StartingRating.objects.filter(player__in=players).exists():
        return {}
    return {player: start.rating for player, start in starts_of(players).items() if start.rating is not None}
