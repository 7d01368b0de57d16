"""Telling cheaply whether the desk would show anything new."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef, Q, Subquery

from clubs.audit import club_head
from clubs.models import Interest
from eventlog.models import StoredEvent
from games.models import CaseRow, GameRow
from referee.models import Claim, Referral
from web.sharing import Edition

_OF_THE_CASE = Q(game=OuterRef("game"), case=OuterRef("number"))


def has_own_desk(club: int, person: str) -> bool:
    """They have an interest, a claim or a referral, or have acted in a game that has an appeal or a protest open."""
    has_interest = Exists(Interest.objects.filter(person=person))
    has_claimed = Exists(Claim.objects.filter(_OF_THE_CASE, person=person))
    has_referred = Exists(Referral.objects.filter(_OF_THE_CASE, person=person))
    has_acted = Exists(StoredEvent.objects.filter(stream=OuterRef("game"), actor_id=person))
    is_contested = Q(kind__in=["appeal", "protest"]) & has_acted
    return CaseRow.objects.filter(has_interest | has_claimed | has_referred | is_contested, club=club).exists()


def desk_edition(club: int, viewer: str | None, games_in_view: Iterable[str]) -> Edition:
    """`viewer` is None for all who share a desk.

    The club's stream covers names, remarks, word lists, people, interests, referrals and tournaments' protests.
    """
    claimant = Subquery(Claim.objects.filter(_OF_THE_CASE).values("person"))
    open_cases = CaseRow.objects.filter(club=club).order_by("game", "number")
    cases = list(open_cases.values_list("game", "number", "game__head", "game__notice", claimant))
    in_view = list(GameRow.objects.filter(pk__in=games_in_view).order_by("pk").values_list("head", "notice"))
    return Edition(audience=viewer, content=(club_head(club), cases, in_view))
