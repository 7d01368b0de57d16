"""Reading the club's own records."""

from datetime import timedelta

from django.db.models import Q, QuerySet
from msgspec import Struct

from clubs.callers import Caller
from clubs.certificates import signing_key
from clubs.events import AccessChanged, AccessReplaced, RoleChanged, TableCodesReplaced
from clubs.models import Club, Link, Person, Token
from clubs.roles import ROLES, at_least
from clubs.spelling import sort_key
from eventlog.facts import stamp
from eventlog.models import StoredEvent
from eventlog.refusals import BadValue
from eventlog.signatures import fingerprint, public_hex
from eventlog.store import now, select
from office import permissions

_OFFER_LASTS = timedelta(days=30)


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
    tokens = Token.objects.filter(person__club=caller.club).order_by("-created_at")
    tokens = tokens.select_related("person", "made_by", "made_with")
    if permissions.READ_PEOPLE.allows(caller):
        return tokens
    roles = [role for role in ROLES if at_least(caller.actor.kind, role)]
    return tokens.filter(Q(role__in=roles) | Q(person__role__in=roles), person=caller.actor.id)


def people_of(club: int) -> list[Person]:
    """By name, with the removed last."""
    return sorted(Person.objects.filter(club=club), key=lambda person: (not person.is_active, sort_key(person.name)))


def leavers_with_table_codes(club: int) -> list[str]:
    """The names of those who lately lost the right to see table codes that still work."""
    types = [each.type for each in (AccessChanged, RoleChanged, AccessReplaced, TableCodesReplaced)]
    recent = StoredEvent.objects.filter(club=club, type__in=types, at__gt=stamp(now() - _OFFER_LASTS))
    roles: dict[str, str] = {}  # the highest that each had
    people = Person.objects.filter(club=club).in_bulk()
    for _, stored in sorted(select(recent)):  # ORDER BY would have SQLite read the whole log, in order
        match stored.entry().event:
            case RoleChanged(person, was=was):
                roles[person] = max(was, roles.get(person, was), key=ROLES.index)
            case AccessChanged(person, active=False):
                roles.setdefault(person, people[person].role)
            case AccessReplaced() | TableCodesReplaced():
                roles.clear()
    leavers = [people[person].name for person, was in roles.items() if _sees_fewer_codes(people[person], was)]
    return leavers if Link.objects.filter(club=club).exists() else []


def _sees_fewer_codes(person: Person, was: str) -> bool:
    """A scorekeeper sees the codes of games, and a referee sees them all."""
    role = person.role if person.is_active else "viewer"
    return any(at_least(was, needed) and not at_least(role, needed) for needed in ("scorekeeper", "referee"))
