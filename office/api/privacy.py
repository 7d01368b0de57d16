"""What the public sees of the club's players."""

from msgspec import Struct

from clubs.callers import Caller
from clubs.privacy import services
from clubs.privacy.rules.names import Style
from clubs.privacy.selectors import anonymous_players, club_privacy
from results.publishing.permissions import CHOOSE_PRIVACY
from web.api.endpoints import ApiView, endpoint
from web.permissions import READ_CLUB


class ClubPrivacyInfo(Struct):
    """`anonymous` lists the players who are never named in public."""

    names: Style
    groups: bool
    indexed: bool
    anonymous: list[str]


class Anonymity(Struct, forbid_unknown_fields=True):
    anonymous: bool


def _info(club: int) -> ClubPrivacyInfo:
    chosen = club_privacy(club)
    return ClubPrivacyInfo(chosen.display.names, chosen.groups, chosen.indexed, sorted(anonymous_players(club)))


class ClubPrivacyView(ApiView):
    @endpoint(READ_CLUB)
    def get(self, caller: Caller) -> ClubPrivacyInfo:
        """Read how the club's names show in public."""
        return _info(caller.club)

    @endpoint(CHOOSE_PRIVACY, status=201)
    def post(self, caller: Caller, body: services.ClubPrivacyChanges) -> ClubPrivacyInfo:
        """Choose how the club's names show in public. A tournament can choose otherwise."""
        services.choose_for_club(caller.club, caller.actor, body)
        return _info(caller.club)


class AnonymityView(ApiView):
    @endpoint(CHOOSE_PRIVACY, status=201)
    def post(self, caller: Caller, body: Anonymity, player: str) -> ClubPrivacyInfo:
        """Keep a player anonymous in public, or name them again."""
        services.keep_anonymous(caller.club, caller.actor, player, body.anonymous)
        return _info(caller.club)
