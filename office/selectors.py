"""Reading the club's own records."""

from django.db.models import Q, QuerySet
from msgspec import Struct

from clubs.callers import Caller
from clubs.certificates import signing_key
from clubs.models import Club, Person, Token
from clubs.roles import ROLES, at_least
from clubs.spelling import sort_key
from eventlog.refusals import BadValue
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


def owner_of_new_token(caller: Caller, person: str | None) -> Person:
    """A token acts in its owner's name, so whoever manages people makes each helper a token of their own."""
    if person and person != caller.actor.id:
        permissions.MANAGE_PEOPLE.check(caller)
    owner = Person.objects.filter(club=caller.club, pk=person or caller.actor.id, is_active=True).first()
    if owner is None:
        raise BadValue("unknown_person", "The club has no such person, or their access was removed.")
    return owner


def tokens_seen_by(caller: Caller) -> QuerySet[Token]:
    """Everyone's, for whoever manages people. Otherwise their own, up to the role that they now act in."""
    tokens = Token.objects.filter(person__club=caller.club).select_related("person").order_by("-created_at")
    if permissions.MANAGE_PEOPLE.allows(caller):
        return tokens
    roles = [role for role in ROLES if at_least(caller.actor.kind, role)]
    return tokens.filter(Q(role__in=roles) | Q(person__role__in=roles), person=caller.actor.id)


def people_of(club: int) -> list[Person]:
    """By name, with the removed last."""
    return sorted(Person.objects.filter(club=club), key=lambda person: (not person.is_active, sort_key(person.name)))
