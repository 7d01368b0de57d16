"""Clubs, and the people who sign in to them."""

import re

from axes.utils import reset as end_lock_out
from django.conf import settings
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.db import transaction
from django.urls import reverse

from clubs import events
from clubs.audit import recheck_access, record
from clubs.day_passes import end_passes
from clubs.directors import directors_of
from clubs.holders import holders_behind
from clubs.leaving import end_secrets_known_to
from clubs.models import Club, Person
from clubs.names import clean_name
from clubs.roles import Role, at_least
from clubs.tokens import revoke_token
from eventlog.facts import Actor
from eventlog.refusals import BadValue, Missing, NotNow, Stale
from eventlog.store import writing


def login_of(slug: str, name: str) -> str:
    return f"{slug}/{clean_name(name).casefold()}"


def create_club(slug: str, name: str, actor: Actor) -> Club:
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,49}", slug):
        raise BadValue(
            "bad_slug", "A club's short name is up to 50 small letters, digits and hyphens, as in `harbour`."
        )
    with transaction.atomic():
        club = Club.objects.create(slug=slug, name=clean_name(name, "A club's name"))
        record(club.pk, actor, events.ClubCreated(slug))
    return club


def add_person(club: Club, actor: Actor, name: str, role: Role) -> Person:
    with writing(club.pk):
        person = Person(club=club, name=clean_name(name), login=login_of(club.slug, name), role=role)
        if Person.objects.filter(login=person.login).exists():
            raise NotNow("name_taken", f"{club.name} already has someone called {person.name}.")
        person.set_unusable_password()
        person.save(force_insert=True)
        record(club.pk, actor, events.PersonAdded(person.pk, role))
    return person


def change_role(person: Person, actor: Actor, role: Role, expected: str | None = None, credential: str = "") -> None:
    with writing(person.club_id):
        person.refresh_from_db()
        if expected and person.role not in (expected, role):
            raise Stale("stale_version", f"Someone has just made {person.name} a {person.role}. Look again first.")
        if role != person.role:
            record(person.club_id, actor, events.RoleChanged(person.pk, role, was=person.role))
            _change(person, role=role)
            if not at_least(role, person.role):
                end_secrets_known_to(person, actor, credential)


def change_access(person: Person, actor: Actor, active: bool, credential: str = "") -> None:
    """Removal ends the person's tokens, sessions and links for good, and all that they made. Their password is kept."""
    with writing(person.club_id):
        person.refresh_from_db()
        if active and person.is_erased:
            raise NotNow("person_erased", "An erased person cannot be restored. Add them again instead.")
        if active == person.is_active:
            return
        record(person.club_id, actor, events.AccessChanged(person.pk, active))
        _change(person, is_active=active)
        if not active:
            _end_access(person, actor, credential)


def _end_access(person: Person, actor: Actor, credential: str) -> None:
    person.session_generation += 1
    person.link_generation += 1
    person.save(update_fields=["session_generation", "link_generation"])
    for token in person.tokens.filter(revoked_at=None):
        revoke_token(token, actor)
    end_passes(person.club_id, person.day_passes.all())
    end_secrets_known_to(person, actor, credential)


def _change(person: Person, **fields: object) -> None:
    Person.objects.filter(pk=person.pk).update(**fields)
    if person.role == "director" and not directors_of(person.club_id).exists():
        raise NotNow("last_director", "A club needs a director. Make someone else one first.")
    recheck_access(person.club_id)


def _link_secrets(person: Person) -> PasswordResetTokenGenerator:
    generator = PasswordResetTokenGenerator()
    if person.link_generation:
        generator.key_salt += f":{person.link_generation}"
    return generator


def password_link(person: Person, actor: Actor, credential: str = "") -> str:
    """The path of a page that sets this person's password once. It ends any earlier link, and any lock-out."""
    with writing(person.club_id):
        person.refresh_from_db()
        if not person.is_active:
            raise NotNow("person_removed", f"{person.name} has been removed. Restore their access first.")
        person.link_generation += 1
        person.link_known_to = holders_behind(actor, credential)
        person.save(update_fields=["link_generation", "link_known_to"])
        end_lock_out(username=person.login)
        record(person.club_id, actor, events.PasswordLinkIssued(person.pk))
    return reverse(settings.SHARED_PAGES["welcome"], args=[person.pk, _link_secrets(person).make_token(person)])


def invited_person(person_id: str, secret: str) -> Person:
    person = Person.objects.filter(pk=person_id, is_active=True).first()
    if person is None or not _link_secrets(person).check_token(person, secret):
        detail = "This link has been used or replaced, or has expired. Ask a director for a new one."
        raise Missing("bad_link", detail)
    return person


def set_password(person: Person, password: str, link_secret: str | None = None) -> None:
    person.set_password(password)  # slow on purpose, so outside the lock
    with writing(person.club_id):
        if link_secret is not None:
            invited_person(person.pk, link_secret)  # it may have ended meanwhile
        person.password_known_to = person.link_known_to
        person.link_known_to = []
        person.save(update_fields=["password", "password_known_to", "link_known_to"])
        end_lock_out(username=person.login)
        record(person.club_id, person.actor, events.PasswordSet(person.pk))
        recheck_access(person.club_id)


def find_person(slug: str, name: str, even_if_removed: bool = False) -> Person:
    person = Person.objects.filter(login=login_of(slug.lower(), name)).first()
    if person is None or not (person.is_active or even_if_removed):
        raise Missing("unknown_person", f"The club “{slug}” has nobody called {name}. `adduser` adds a person.")
    return person
