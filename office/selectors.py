"""Reading the club's own records."""

from django.db.models import QuerySet
from msgspec import Struct

from clubs.callers import Caller
from clubs.certificates import signing_key
from clubs.models import Club, Token
from eventlog.signatures import fingerprint, public_hex
from office import permissions


class ClubInfo(Struct):
    """`key` is the Ed25519 public key that signs the club's results, in hex."""

    slug: str
    name: str
    key: str
    fingerprint: str


def club_info(club: Club) -> ClubInfo:
    key = public_hex(signing_key(club))
    return ClubInfo(club.slug, club.name, key, fingerprint(key))


def tokens_seen_by(caller: Caller) -> QuerySet[Token]:
    """Their own; or everyone's, for whoever manages people."""
    tokens = Token.objects.filter(person__club=caller.club).select_related("person").order_by("-created_at")
    return tokens if permissions.MANAGE_PEOPLE.allows(caller) else tokens.filter(person=caller.actor.id)
