"""What the navigation of every signed-in page needs."""

from typing import Any

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from clubs.models import Person
from games.models import CaseRow


def open_cases(request: HttpRequest) -> dict[str, Any]:
    def keys() -> list[str]:
        assert isinstance(request.user, Person)
        return [
            f"{game}-{number}"
            for game, number in CaseRow.objects.filter(club=request.user.club_id).values_list("game", "number")
        ]

    return {"open_cases": SimpleLazyObject(keys)}
