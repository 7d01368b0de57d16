"""A club's settings, and the public key that checks its certificates."""

from msgspec import Struct

from clubs.callers import Caller
from clubs.equipment import Statuses
from clubs.models import Club
from clubs.privacy.rules.names import Style
from clubs.privacy.selectors import club_privacy
from office.selectors import ClubInfo, club_info
from results.ratings.selectors.skills import is_published
from web.api.endpoints import ApiView, endpoint
from web.permissions import IDENTIFY, READ_CLUB


class ClubView(ApiView):
    @endpoint(IDENTIFY)
    def get(self, caller: Caller) -> ClubInfo:
        """Read the club's name and its public key."""
        return club_info(Club.objects.get(pk=caller.club))


class ClubSettings(Struct):
    """`dictionary` and `tile_set` are what a new game gets. The rest say what the public sees."""

    name: str
    dictionary: str
    tile_set: str
    public_names: Style
    public_groups: bool
    indexed: bool
    ratings_published: bool


class SettingsView(ApiView):
    @endpoint(READ_CLUB)
    def get(self, caller: Caller) -> ClubSettings:
        """Read the club's settings.

        They are changed by a word list's or a tile set's `/settings`, `/club/privacy` and `/ratings/publications`.
        """
        privacy = club_privacy(caller.club)
        return ClubSettings(
            name=Club.objects.get(pk=caller.club).name,
            dictionary=Statuses(caller.club, "dictionary").default,
            tile_set=Statuses(caller.club, "tile_set").default,
            public_names=privacy.display.names,
            public_groups=privacy.display.groups,
            indexed=privacy.indexed,
            ratings_published=is_published(caller.club),
        )
