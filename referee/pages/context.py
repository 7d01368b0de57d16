"""What the navigation of every signed-in page needs."""

from typing import Any

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from clubs.models import Person
from eventlog import statements

_OPEN_CASES = "SELECT game_id, number FROM games_caserow WHERE club_id = %s"  # by hand, since every page runs it


def open_cases(request: HttpRequest) -> dict[str, Any]:
    def keys() -> list[str]:
        assert isinstance(request.user, Person)
        return [f"{game}-{number}" for game, number in statements.send(_OPEN_CASES, [request.user.club_id]).rows()]

    return {"open_cases": SimpleLazyObject(keys)}
