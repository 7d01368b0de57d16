"""API tokens, which belong to people."""

import hashlib
import secrets
from datetime import datetime

from clubs.audit import recheck_access, record
from clubs.events import TokenCreated, TokenRevoked
from clubs.models import Person, Token
from clubs.names import clean_name
from clubs.roles import at_least
from eventlog.facts import Actor
from eventlog.refusals import BadValue
from eventlog.store import now, writing

PREFIX = "kfp_"
LONGEST_LIFE_DAYS = 3650


def digest_of(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def create_token(
    person: Person, actor: Actor, label: str = "", role: str | None = None, expires_at: datetime | None = None
) -> str:
    """Returns the secret, which is never shown again."""
    role = role or person.role
    if not at_least(person.role, role):
        raise BadValue("role_too_high", f"{person.name} is a {person.role}, so their token cannot be a {role}'s.")
    secret = PREFIX + secrets.token_urlsafe(32)
    label = label.strip() and clean_name(label, "A label")
    with writing(person.club_id):
        token = Token.objects.create(
            person=person, digest=digest_of(secret), label=label, role=role, expires_at=expires_at
        )
        record(person.club_id, actor, TokenCreated(token.pk, person.pk, role))
    return secret


def revoke_token(token: Token, actor: Actor) -> None:
    club = token.person.club_id
    with writing(club):
        if Token.objects.filter(pk=token.pk, revoked_at=None).update(revoked_at=now()):
            record(club, actor, TokenRevoked(token.pk, token.person_id))
            recheck_access(club)
