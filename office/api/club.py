"""A club's public key, for checking its certificates."""

from msgspec import Struct

from clubs.callers import Caller
from clubs.certificates import signing_key
from clubs.models import Club
from eventlog.signatures import fingerprint, public_hex
from web.api.endpoints import ApiView, endpoint


class ClubInfo(Struct):
    """`key` is the Ed25519 public key that signs the club's results, in hex."""

    slug: str
    name: str
    key: str
    fingerprint: str


def club_info(club: Club) -> ClubInfo:
    key = public_hex(signing_key(club))
    return ClubInfo(club.slug, club.name, key, fingerprint(key))


class ClubView(ApiView):
    @endpoint(None)
    def get(self, caller: Caller) -> ClubInfo:
        """Read the club's name and its public key."""
        return club_info(Club.objects.get(pk=caller.club))
