"""API tokens, which belong to people."""

import base64
import hashlib
import secrets
from datetime import datetime

from django.utils.crypto import salted_hmac

from clubs.audit import recheck_access, record
from clubs.events import TokenCreated, TokenRevoked
from clubs.holders import holders_behind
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


def secret_from(seed: str, token_id: str) -> str:
    """So that a request which is sent again, and alone holds the seed, can be given its token again."""
    mac = salted_hmac("kerflip.token", f"{token_id}:{seed}", algorithm="sha256").digest()
    return PREFIX + base64.urlsafe_b64encode(mac).decode().rstrip("=")


def issue_token(
    person: Person, actor: Actor, label: str, role: str, expires_at: datetime | None, seed: str, credential: str = ""
) -> Token:
    """`credential` is the caller's."""
    highest = actor.kind if actor.id == person.pk else person.role  # a token cannot make a stronger one
    if not at_least(highest, role):
        raise BadValue("role_too_high", f"{person.name} acts as a {highest}, so this token cannot be a {role}'s.")
    token = Token(person=person, label=label.strip() and clean_name(label, "A label"), role=role, expires_at=expires_at)
    token.digest = digest_of(secret_from(seed, token.pk))
    with writing(person.club_id):
        token.made_by_id = actor.id or None
        token.made_with = Token.objects.filter(pk=credential).first()
        token.known_to = holders_behind(actor, credential)
        token.save(force_insert=True)
        through = token.made_through
        record(person.club_id, actor, TokenCreated(token.pk, person.pk, role, through.pk if through else None))
    return token


def create_token(
    person: Person, actor: Actor, label: str = "", role: str | None = None, expires_at: datetime | None = None
) -> str:
    """Returns the secret, which is never shown again."""
    seed = secrets.token_hex(32)
    token = issue_token(person, actor, label, role or person.role, expires_at, seed)
    return secret_from(seed, token.pk)


def revoke_token(token: Token, actor: Actor) -> None:
    club = token.person.club_id
    with writing(club):
        if Token.objects.filter(pk=token.pk, revoked_at=None).update(revoked_at=now()):
            record(club, actor, TokenRevoked(token.pk, token.person_id))
            recheck_access(club)
