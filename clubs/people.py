"""Clubs, and the people who sign in to them."""

import re

from django.contrib.auth.tokens import default_token_generator
from django.db import transaction

from clubs import events
from clubs.audit import recheck_access, record
from clubs.models import Club, Person
from clubs.names import clean_name
from clubs.roles import Role
from eventlog.facts import Actor
from eventlog.refusals import BadValue, Missing, NotNow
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


def change_role(person: Person, actor: Actor, role: Role) -> None:
    with writing(person.club_id):
        person.refresh_from_db()
        if role != person.role:
            record(person.club_id, actor, events.RoleChanged(person.pk, role, was=person.role))
            _change(person, role=role)


def change_access(person: Person, actor: Actor, active: bool) -> None:
    with writing(person.club_id):
        person.refresh_from_db()
        if active != person.is_active:
            record(person.club_id, actor, events.AccessChanged(person.pk, active))
            _change(person, is_active=active)


def _change(person: Person, **fields: object) -> None:
    Person.objects.filter(pk=person.pk).update(**fields)
    if person.directs and not Person.objects.filter(club=person.club_id, role="director", is_active=True).exists():
        raise NotNow("last_director", "A club needs a director. Make someone else one first.")
    recheck_access(person.club_id)


def password_link(person: Person, actor: Actor) -> str:
    """The path of a page that sets this person's password. It works once, and expires."""
    record(person.club_id, actor, events.PasswordLinkIssued(person.pk))
    return f"/welcome/{person.pk}/{default_token_generator.make_token(person)}"


def set_password(person: Person, password: str) -> None:
    person.set_password(password)  # slow on purpose, so outside the lock
    with writing(person.club_id):
        person.save(update_fields=["password"])
        record(person.club_id, person.actor, events.PasswordSet(person.pk))
        recheck_access(person.club_id)


def find_person(slug: str, name: str) -> Person:
    person = Person.objects.filter(login=login_of(slug.lower(), name), is_active=True).first()
    if person is None:
        raise Missing("unknown_person", f"The club “{slug}” has nobody called {name}. `adduser` adds a person.")
    return person
