"""The tile set routes."""

from typing import Annotated

from msgspec import Meta, Struct

from clubs.callers import Caller
from clubs.equipment import Statuses, set_status
from clubs.events import EquipmentStatus
from games.models import StoredTileSet
from games.rules.commands import Number
from games.services.tile_sets import add_tile_set, confirm_tile_set, find_tile_set, is_confirmed, tile_sets_of
from office import permissions
from office.api.dictionaries import NewStatus
from web.api.endpoints import ApiView, Page, endpoint
from web.permissions import READ_CLUB


class NewTileSet(Struct, forbid_unknown_fields=True):
    name: Annotated[str, Meta(max_length=200)]
    tiles: Annotated[str, Meta(max_length=2000)]
    cards: Annotated[tuple[Number, ...], Meta(max_length=1000)]


class BoxConfirmation(Struct, forbid_unknown_fields=True):
    confirmed: Annotated[bool, Meta(description="False takes it back.")] = True


class TileSetInfo(Struct):
    slug: str
    name: str
    tiles: str
    cards: list[int]
    status: EquipmentStatus
    confirmed: bool


def _info(club: int, stored: StoredTileSet) -> TileSetInfo:
    status = Statuses(club, "tile_set").of(stored.slug)
    confirmed = is_confirmed(club, stored.slug)
    return TileSetInfo(stored.slug, stored.name, stored.tiles, list(stored.cards), status, confirmed)


class TileSetsView(ApiView):
    @endpoint(READ_CLUB)
    def get(self, caller: Caller) -> Page[TileSetInfo]:
        """List the club's tile sets."""
        return Page([_info(caller.club, each) for each in tile_sets_of(caller.club)])

    @endpoint(permissions.KEEP_EQUIPMENT, status=201)
    def post(self, caller: Caller, body: NewTileSet) -> TileSetInfo:
        """Store a tile set."""
        added = add_tile_set(caller.club, caller.actor, body.name, body.tiles, body.cards)
        return _info(caller.club, added)


class TileSetSettingsView(ApiView):
    @endpoint(permissions.CHOOSE_EQUIPMENT, status=201)
    def post(self, caller: Caller, body: NewStatus, slug: str) -> TileSetInfo:
        """Make a tile set the default, retire it, or offer it again."""
        tile_set = find_tile_set(caller.club, slug)
        set_status(caller.club, caller.actor, "tile_set", slug, body.status)
        return _info(caller.club, tile_set)


class TileSetConfirmationsView(ApiView):
    @endpoint(permissions.CHOOSE_EQUIPMENT, status=201)
    def post(self, caller: Caller, body: BoxConfirmation, slug: str) -> TileSetInfo:
        """Confirm that a tile set matches the club's box."""
        return _info(caller.club, confirm_tile_set(caller.club, caller.actor, slug, body.confirmed))
