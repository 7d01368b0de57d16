"""The rating from which a player starts."""

from typing import Annotated

from msgspec import Meta, Struct

from clubs.callers import Caller
from clubs.players.selectors import find_player
from results.ratings import permissions
from results.ratings.rules.skill import HIGHEST_START, LOWEST_START
from results.ratings.services.starting import correct_starting_rating
from web.api.endpoints import ApiView, endpoint


class Start(Struct, forbid_unknown_fields=True):
    """With null, they start at 1500."""

    rating: Annotated[int, Meta(ge=LOWEST_START, le=HIGHEST_START)] | None


class StartingRatingsView(ApiView):
    @endpoint(permissions.MANAGE_RATINGS, status=201)
    def post(self, caller: Caller, body: Start, player: str) -> Start:
        """Set or correct the rating from which a player starts. Any games that they have played are rated again."""
        correct_starting_rating(find_player(caller.club, player), caller.actor, body.rating)
        return body
