"""A player's games, record and starting rating."""

from functools import partial
from typing import Annotated

from msgspec import Meta, Struct

from clubs.callers import Caller
from clubs.players.selectors import find_player
from results.ratings import permissions
from results.ratings.rules.skill import HIGHEST_START, LOWEST_START
from results.ratings.selectors.games import Order, PlayerGame, games_of
from results.ratings.selectors.records import PlayerRecord, record_of
from results.ratings.services.starting import correct_starting_rating
from web.api.endpoints import ApiView, Page, endpoint
from web.pagination import Before, Limit, next_url, paginate
from web.permissions import READ_CLUB


class PlayerGamesQuery(Struct):
    before: Before | None = None
    limit: Limit = 100
    order: Annotated[Order, Meta(description="Games are rated as `played`, which a typed date decides.")] = "entered"


class PlayerGamesView(ApiView):
    @endpoint(READ_CLUB)
    def get(self, caller: Caller, query: PlayerGamesQuery, player: str) -> Page[PlayerGame]:
        """List a player's finished games, newest first, each with everyone's rating before and after it."""
        first = partial(games_of, find_player(caller.club, player), query.order, before=query.before)
        games, before = paginate(first, query.limit, lambda game: game.number)
        return Page(games, next_url(self.request, before=before))


class RecordView(ApiView):
    @endpoint(READ_CLUB)
    def get(self, caller: Caller, player: str) -> PlayerRecord:
        """Get a player's tournaments, record against each opponent, best words and challenges."""
        return record_of(find_player(caller.club, player))


class Start(Struct, forbid_unknown_fields=True):
    """With null, they start at 1500."""

    rating: Annotated[int, Meta(ge=LOWEST_START, le=HIGHEST_START)] | None


class StartingRatingsView(ApiView):
    @endpoint(permissions.MANAGE_RATINGS, status=201)
    def post(self, caller: Caller, body: Start, player: str) -> Start:
        """Set or correct the rating from which a player starts. Any games that they have played are rated again."""
        correct_starting_rating(find_player(caller.club, player), caller.actor, body.rating)
        return body
