"""A club's public key, for checking its certificates."""

from clubs.callers import Caller
from clubs.models import Club
from office.selectors import ClubInfo, club_info
from web.api.endpoints import ApiView, endpoint
from web.permissions import IDENTIFY


class ClubView(ApiView):
    @endpoint(IDENTIFY)
    def get(self, caller: Caller) -> ClubInfo:
        """Read the club's name and its public key."""
        return club_info(Club.objects.get(pk=caller.club))
