"""After a restore. Access that was taken away since the backup is back, and nothing left can say which that is."""

from dataclasses import dataclass

from django.db.models import F, Q, QuerySet

from clubs.audit import recheck_access, record
from clubs.events import AccessReplaced, BackupRestored
from clubs.links import new_counter
from clubs.models import Link, Person, Token, Webhook
from clubs.tokens import revoke_token
from eventlog.facts import OPERATOR, Actor
from eventlog.marks import gap_for_lost_cursors
from eventlog.models import StoredEvent
from eventlog.store import now, writing

_PAST_LOST_LINKS = 1000  # more password links than anyone was sent after the backup


@dataclass(frozen=True)
class Access:
    """All that lets someone in, or sends the club's events out."""

    people: list[str]
    tokens: int
    cards: int
    webhooks: int


def _working_tokens(club: int) -> QuerySet[Token]:
    unexpired = Q(expires_at=None) | Q(expires_at__gt=now())
    return Token.objects.filter(unexpired, person__club=club, person__is_active=True, revoked_at=None)


def access_of(club: int) -> Access:
    return Access(
        people=sorted(Person.objects.filter(club=club, is_active=True).values_list("name", flat=True)),
        tokens=_working_tokens(club).count(),
        cards=Link.objects.filter(club=club).count(),
        webhooks=Webhook.objects.filter(club=club).count(),
    )


def note_restore(club: int, taken_at: str) -> None:
    record(club, OPERATOR, BackupRestored(taken_at, gap_for_lost_cursors()))


def was_restored_by(club: int, position: int) -> bool:
    return StoredEvent.objects.filter(club=club, type=BackupRestored.type, position__lte=position).exists()


def has_restored_access(club: int) -> bool:
    """From a restore until its tokens and cards are replaced."""
    steps = StoredEvent.objects.filter(club=club, type__in=(BackupRestored.type, AccessReplaced.type))
    return steps.order_by("position").values_list("type", flat=True).last() == BackupRestored.type


def replace_access(club: int, actor: Actor, spared_token: str = "") -> AccessReplaced:
    """End every API token, every table's and seat's card, and every password link. Passwords stay."""
    with writing(club):
        tokens = list(_working_tokens(club).exclude(pk=spared_token))
        for token in tokens:
            revoke_token(token, actor)
        cards = Link.objects.filter(club=club).update(counter=new_counter())
        Person.objects.filter(club=club).update(link_generation=F("link_generation") + _PAST_LOST_LINKS)
        replaced = AccessReplaced(len(tokens), cards)
        record(club, actor, replaced)
        recheck_access(club)
    return replaced
