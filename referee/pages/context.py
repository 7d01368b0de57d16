"""What the navigation of every signed-in page needs."""

from typing import Any

from django.db.models import Count, OuterRef, Subquery, Value
from django.db.models.functions import Coalesce
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from clubs.models import Person
from games.models import CaseRow
from referee.models import Referral
from tournaments.models import ProtestRow


def open_cases(request: HttpRequest) -> dict[str, Any]:
    def keys() -> list[str]:
        """A referral changes a case's key, so that the other desks chime."""
        assert isinstance(request.user, Person)
        club = request.user.club_id
        referrals = Referral.objects.filter(game=OuterRef("game"), case=OuterRef("number"))
        count = Subquery(referrals.values("game").annotate(count=Count("pk")).values("count"))
        cases = CaseRow.objects.filter(club=club).values_list("game", "number", Coalesce(count, 0))
        protests = ProtestRow.objects.filter(club=club, ruling=None).values_list("tournament", "number", Value(0))
        return ["-".join(map(str, row)) for row in cases.union(protests.order_by(), all=True)]

    return {"open_cases": SimpleLazyObject(keys)}
