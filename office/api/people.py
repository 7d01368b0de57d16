"""The people who sign in to the club."""

from typing import Annotated, Any, cast

from django.shortcuts import get_object_or_404
from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict

from clubs import people
from clubs.callers import Caller
from clubs.erasure import erase_name
from clubs.models import Club, Person
from clubs.roles import Role
from clubs.spelling import sort_key
from office import permissions
from office.selectors import people_of
from web.api.endpoints import ApiView, Nothing, Page, endpoint
from web.pages import public_url
from web.permissions import READ_CLUB


class NewRole(Struct, forbid_unknown_fields=True):
    role: Role


class NewPerson(NewRole):
    name: Annotated[str, Meta(max_length=200)]


class PersonInfo(Struct):
    id: str
    name: str
    role: Role
    active: bool
    has_password: bool


class StaffMember(Struct):
    """Only a director is told `active` and `has_password`."""

    id: str
    name: str
    role: Role
    active: bool | UnsetType = UNSET
    has_password: bool | UnsetType = UNSET


class PasswordLink(PersonInfo):
    """`link` is not stored, so it is null in a repeated answer. Ask again with a new key."""

    link: str | None


def _read_again(person: Person) -> PersonInfo:
    person.refresh_from_db()
    return _info(person)


def _info(person: Person) -> PersonInfo:
    return PersonInfo(person.pk, person.name, cast(Role, person.role), person.is_active, person.has_usable_password())


def _member(caller: Caller, person: Person) -> StaffMember:
    if permissions.READ_PEOPLE.allows(caller):
        return StaffMember(**asdict(_info(person)))
    return StaffMember(person.pk, person.name, cast(Role, person.role))


def _find(caller: Caller, person: str) -> Person:
    return get_object_or_404(Person, club=caller.club, pk=person)


class PeopleView(ApiView):
    @endpoint(READ_CLUB)
    def get(self, caller: Caller) -> Page[StaffMember]:
        """List the club's people, past and present, with their roles. It names the staff in the feed."""
        found = people_of(caller.club)
        if not permissions.READ_PEOPLE.allows(caller):
            found.sort(key=lambda person: sort_key(person.name))  # their order would tell who has been removed
        return Page([_member(caller, each) for each in found])

    @endpoint(permissions.MANAGE_PEOPLE, status=201)
    def post(self, caller: Caller, body: NewPerson) -> PersonInfo:
        """Add a person. They need a password link before they can sign in."""
        return _info(people.add_person(Club.objects.get(pk=caller.club), caller.actor, body.name, body.role))


class PersonView(ApiView):
    @endpoint(READ_CLUB)
    def get(self, caller: Caller, person: str) -> StaffMember:
        """Read one person."""
        return _member(caller, _find(caller, person))


class RolesView(ApiView):
    @endpoint(permissions.MANAGE_PEOPLE, status=201)
    def post(self, caller: Caller, body: NewRole, person: str) -> PersonInfo:
        """Change a person's role. A lower one ends every token, link and webhook that they made."""
        found = _find(caller, person)
        people.change_role(found, caller.actor, body.role, credential=caller.credential)
        return _read_again(found)


class RemovalsView(ApiView):
    @endpoint(permissions.MANAGE_PEOPLE, status=201)
    def post(self, caller: Caller, body: Nothing, person: str) -> PersonInfo:
        """Remove a person. Their tokens, sessions and password link end for good, with all that they made."""
        found = _find(caller, person)
        people.change_access(found, caller.actor, active=False, credential=caller.credential)
        return _read_again(found)


class RestorationsView(ApiView):
    @endpoint(permissions.MANAGE_PEOPLE, status=201)
    def post(self, caller: Caller, body: Nothing, person: str) -> PersonInfo:
        """Let a removed person sign in again."""
        found = _find(caller, person)
        people.change_access(found, caller.actor, active=True)
        return _read_again(found)


class ErasuresView(ApiView):
    @endpoint(permissions.ERASE_NAMES, status=201)
    def post(self, caller: Caller, body: Nothing, person: str) -> PersonInfo:
        """Remove a person, and erase their name for good."""
        permissions.MANAGE_PEOPLE.check(caller)
        found = _find(caller, person)
        erase_name(found, caller.actor)
        return _read_again(found)


def _add_link(view: "PasswordLinksView", caller: Caller, answer: dict[str, Any]) -> None:
    answer["link"] = None if view.is_repeat else view.link  # a repeat's own link was rolled back


class PasswordLinksView(ApiView):
    link: str | None = None

    @endpoint(permissions.MANAGE_PEOPLE, status=201, add_secrets=_add_link, answer=PasswordLink)
    def post(self, caller: Caller, body: Nothing, person: str) -> PersonInfo:
        """Make a link that sets a person's password. It ends any earlier link, and any lock-out."""
        found = _find(caller, person)
        self.link = public_url(self.http_request, people.password_link(found, caller.actor, caller.credential))
        return _info(found)
