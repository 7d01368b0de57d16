"""Routes that read one game."""

from typing import Annotated

from msgspec import Meta, Struct

from clubs.callers import Caller
from games import permissions
from games.selectors.documents import GameDocument, game_document
from games.selectors.loading import find_row, load
from games.selectors.sheet import Sheet, score_sheet
from web.api.endpoints import ApiView, endpoint
from web.api.polling import EventPage, EventsQuery


class VersionQuery(Struct):
    version: Annotated[int, Meta(description="Show the game as it was after this event.")] | None = None


class GameView(ApiView):
    @endpoint(permissions.READ_GAME)
    def get(self, caller: Caller, query: VersionQuery, game: str) -> GameDocument:
        """Read a game, now or as it was."""
        document = game_document(load(find_row(caller, game)), caller.actor, query.version)
        self.tag_version(document.version)
        return document


class EventsView(ApiView):
    @endpoint(permissions.READ_GAME)
    def get(self, caller: Caller, query: EventsQuery, game: str) -> EventPage:
        """Read a game's log, in order."""
        return query.page_of(self, find_row(caller, game).pk)


class SheetView(ApiView):
    @endpoint(permissions.READ_GAME)
    def get(self, caller: Caller, query: VersionQuery, game: str) -> Sheet:
        """Read the score sheet."""
        loaded = load(find_row(caller, game))
        shown = loaded.game if query.version is None else loaded.at(query.version)
        return score_sheet(shown, loaded.plain_names)
