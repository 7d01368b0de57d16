"""The tile set routes."""

from typing import Annotated

from msgspec import Meta, Struct

from clubs.callers import Caller
from games.models import StoredTileSet
from games.rules.commands import Number
from games.services.tile_sets import add_tile_set, tile_sets_of
from office import permissions
from web.api.endpoints import ApiView, Page, endpoint
from web.permissions import READ_CLUB


class NewTileSet(Struct, forbid_unknown_fields=True):
    name: Annotated[str, Meta(max_length=200)]
    tiles: Annotated[str, Meta(max_length=2000)]
    cards: Annotated[tuple[Number, ...], Meta(max_length=1000)]


class TileSetInfo(Struct):
    slug: str
    name: str
    tiles: str
    cards: list[int]


def _info(stored: StoredTileSet) -> TileSetInfo:
    return TileSetInfo(stored.slug, stored.name, stored.tiles, list(stored.cards))


class TileSetsView(ApiView):
    @endpoint(READ_CLUB)
    def get(self, caller: Caller) -> Page[TileSetInfo]:
        """List the club's tile sets."""
        return Page([_info(each) for each in tile_sets_of(caller.club)])

    @endpoint(permissions.KEEP_EQUIPMENT, status=201)
    def post(self, caller: Caller, body: NewTileSet) -> TileSetInfo:
        """Store a tile set."""
        return _info(add_tile_set(caller.club, caller.actor, body.name, body.tiles, body.cards))
