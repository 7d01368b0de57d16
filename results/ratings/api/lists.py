"""The rating list."""

from msgspec import Struct

from clubs.callers import Caller
from results.ratings import permissions
from results.ratings.selectors.players import RatingDocument, rating_list
from results.ratings.selectors.skills import is_catching_up, is_published
from results.ratings.services.choices import publish_list
from web.api.endpoints import ApiView, endpoint
from web.permissions import READ_CLUB


class RatingList(Struct):
    """While `catching_up`, an old game's correction has not yet reached every later rating."""

    results: list[RatingDocument]
    next: str | None
    public: bool
    catching_up: bool


class Publicity(Struct, forbid_unknown_fields=True):
    public: bool


class RatingsView(ApiView):
    @endpoint(READ_CLUB)
    def get(self, caller: Caller) -> RatingList:
        """List everyone who has a rated game, best first, all on one page."""
        catching_up = is_catching_up(caller.club)  # first, so that false vouches for the list that follows
        return RatingList(rating_list(caller.club), None, is_published(caller.club), catching_up)


class PublicationsView(ApiView):
    @endpoint(permissions.MANAGE_RATINGS, status=201)
    def post(self, caller: Caller, body: Publicity) -> Publicity:
        """Show the rating list and the players' pages to anyone, or make them private again."""
        publish_list(caller.club, caller.actor, body.public)
        return body
