"""A club's own tile sets, and the unofficial one that comes with the program."""

import msgspec

from clubs.audit import record
from clubs.equipment import BUILT_IN
from clubs.events import TileSetAdded, TileSetConfirmed
from clubs.names import clean_name, free_slug
from eventlog.facts import Actor
from eventlog.models import StoredEvent
from eventlog.refusals import Missing
from eventlog.store import writing
from games.models import StoredTileSet
from games.rules.equipment import UNOFFICIAL_SET, read_tile_set


def tile_sets_of(club: int) -> list[StoredTileSet]:
    default = StoredTileSet(
        slug=BUILT_IN, name="Default (unofficial)", tiles=UNOFFICIAL_SET.tiles, cards=UNOFFICIAL_SET.cards
    )
    return [default, *StoredTileSet.objects.filter(club=club).order_by("pk")]


def find_tile_set(club: int, slug: str) -> StoredTileSet:
    for tile_set in tile_sets_of(club):
        if tile_set.slug == slug:
            return tile_set
    raise Missing("unknown_tile_set", f"The club has no tile set “{slug}”.")


def add_tile_set(club: int, actor: Actor, name: str, tiles: str, cards: tuple[int, ...]) -> StoredTileSet:
    name, checked = clean_name(name, "A tile set's name"), read_tile_set(tiles, cards)
    with writing(club):
        slug = free_slug(name, [each.slug for each in tile_sets_of(club)], "tiles")
        record(club, actor, TileSetAdded(slug, checked.tiles, checked.cards))
        return StoredTileSet.objects.create(
            club_id=club, slug=slug, name=name, tiles=checked.tiles, cards=checked.cards
        )


def is_confirmed(club: int, slug: str) -> bool:
    """Whether the set is known to match the real box. One that the club added is, unless a director says otherwise."""
    said = StoredEvent.objects.filter(club=club, type=TileSetConfirmed.type).order_by("-position")
    for data in said.values_list("data", flat=True):
        confirmation = msgspec.json.decode(data, type=TileSetConfirmed)
        if confirmation.slug == slug:
            return confirmation.confirmed
    return slug != BUILT_IN


def confirm_tile_set(club: int, actor: Actor, slug: str, confirmed: bool) -> StoredTileSet:
    with writing(club):
        tile_set = find_tile_set(club, slug)
        if confirmed != is_confirmed(club, slug):
            record(club, actor, TileSetConfirmed(slug, confirmed))
        return tile_set
