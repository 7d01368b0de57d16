"""Who is behind a request: a person, a table or a seat."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from clubs import links, tokens
from clubs.holds import check_not_on_hold
from clubs.models import Person, Token
from eventlog.facts import Actor
from eventlog.refusals import Unauthenticated
from eventlog.store import now, writing

_LAST_USE_STEP = timedelta(minutes=5)


@dataclass(frozen=True)
class Caller:
    club: int
    actor: Actor
    credential: str  # the id of the token, link or person
    game: str | None = None  # a table or a seat sees this game alone; "" between games
    exposed: bool = False  # others on the network can read what this caller sends and is sent


def caller_of_person(person: Person, exposed: bool = False) -> Caller:
    return Caller(person.club_id, person.actor, person.pk, exposed=exposed)


def caller_of_token(secret: str) -> Caller:
    if secret.isascii() and secret.startswith(links.PREFIX) and (access := links.access_by(secret)):
        actor = Actor("seat", access.player) if access.player else Actor("table", access.link)
        return Caller(access.club, actor, access.link, access.game)
    if secret.isascii() and secret.startswith(tokens.PREFIX):
        with suppress(Token.DoesNotExist):
            token = Token.objects.select_related("person").get(digest=tokens.digest_of(secret))
            return _caller_of_person_token(token)
    raise Unauthenticated("bad_token", "That token is unknown, or has been replaced.")


def _caller_of_person_token(token: Token) -> Caller:
    person = token.person
    if token.revoked_at or not person.is_active:
        raise Unauthenticated("bad_token", "That token has been revoked.")
    if token.has_expired:
        raise Unauthenticated("bad_token", "That token has expired.")
    check_not_on_hold(person.club_id)
    if not token.last_used_at or now() - token.last_used_at > _LAST_USE_STEP:
        with writing(person.club_id):
            Token.objects.filter(pk=token.pk).update(last_used_at=now())
    return Caller(person.club_id, Actor(token.current_role, person.pk), token.pk)
