"""The staff's interests in players and groups."""

from typing import Annotated, Any

from django.shortcuts import get_object_or_404
from msgspec import Meta, Struct

from clubs import interests
from clubs.callers import Caller
from clubs.models import Interest, Person
from eventlog.facts import stamp
from office import permissions
from web.api.endpoints import ApiView, Nothing, Page, endpoint


class NewInterest(Struct, forbid_unknown_fields=True):
    """Give a `player`'s id, or the name of a `group`, such as a family or a school."""

    player: Annotated[str, Meta(max_length=36)] | None = None
    group: Annotated[str, Meta(max_length=200)] | None = None


class InterestInfo(Struct):
    """`group` is null for an interest in a player, and in a repeated answer once the interest has ended."""

    id: str
    person: str
    player: str | None
    group: str | None
    declared_at: str


def _info(interest: Interest, group: str = "") -> InterestInfo:
    return InterestInfo(interest.pk, interest.person_id, interest.player_id, group or None, stamp(interest.declared_at))


def _holder(caller: Caller, person: str) -> Person:
    found = get_object_or_404(Person, club=caller.club, pk=person)
    permissions.for_interests_of(caller, person).check(caller)
    return found


def _add_group(view: ApiView, caller: Caller, answer: dict[str, Any]) -> None:
    """A kept answer holds no group's name, so an erasure has none to find there."""
    answer["group"] = Interest.objects.filter(pk=answer["id"]).values_list("group", flat=True).first() or None


class InterestsView(ApiView):
    @endpoint(permissions.DECLARE_OWN_INTERESTS)
    def get(self, caller: Caller, person: str) -> Page[InterestInfo]:
        """List a person's interests, oldest first. Another's need the director role."""
        return Page([_info(each, each.group) for each in interests.interests_of([_holder(caller, person)])])

    @endpoint(permissions.DECLARE_OWN_INTERESTS, status=201, add_secrets=_add_group)
    def post(self, caller: Caller, body: NewInterest, person: str) -> InterestInfo:
        """Declare a person's interest in a player or a group. Another's needs the director role.

        From then on, their decisions in a game of such a player are marked `interested`.
        """
        return _info(interests.declare_interest(_holder(caller, person), caller.actor, body.player, body.group))


class EndedInterest(Struct):
    id: str


class EndingsView(ApiView):
    @endpoint(permissions.MANAGE_INTERESTS, status=201)
    def post(self, caller: Caller, body: Nothing, person: str, interest: str) -> EndedInterest:
        """End an interest. What was marked stays marked."""
        interests.end_interest(_holder(caller, person), caller.actor, interest)
        return EndedInterest(interest)
