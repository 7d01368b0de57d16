"""A player's games and record."""

from typing import Annotated

from msgspec import Meta, Struct

from clubs.callers import Caller
from clubs.players.selectors import find_player
from results.ratings.selectors.games import Order, PlayerGame, games_of
from results.ratings.selectors.records import PlayerRecord, record_of
from web.api.endpoints import ApiView, Page, endpoint, next_url
from web.permissions import READ_CLUB


class PlayerGamesQuery(Struct):
    before: Annotated[int, Meta(ge=0, le=2**53, description="The cursor, as `next` gives it.")] | None = None
    limit: Annotated[int, Meta(ge=1, le=500)] = 100
    order: Annotated[Order, Meta(description="Games are rated as `played`, which a typed date decides.")] = "entered"


class PlayerGamesView(ApiView):
    @endpoint(READ_CLUB)
    def get(self, caller: Caller, query: PlayerGamesQuery, player: str) -> Page[PlayerGame]:
        """List a player's finished games, newest first, each with everyone's rating before and after it."""
        games = games_of(find_player(caller.club, player), query.order, query.limit + 1, query.before)
        more = next_url(self.request, before=games[-2].number) if len(games) > query.limit else None
        return Page(games[: query.limit], more)


class RecordView(ApiView):
    @endpoint(READ_CLUB)
    def get(self, caller: Caller, player: str) -> PlayerRecord:
        """Get a player's tournaments, record against each opponent, best words and challenges."""
        return record_of(find_player(caller.club, player))
