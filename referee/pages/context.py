"""What the navigation of every signed-in page needs."""

from typing import Any

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from clubs.models import Person
from eventlog import statements

# By hand, since every page runs it. A referral changes a case's key, so that the other desks chime.
_OPEN_CASES = """SELECT game_id, number, (SELECT COUNT(*) FROM referee_referral referral
        WHERE referral.game = open_case.game_id AND referral."case" = open_case.number)
    FROM games_caserow open_case WHERE club_id = %s
    UNION ALL SELECT tournament, number, 0 FROM tournaments_protestrow WHERE club_id = %s AND ruling IS NULL"""


def open_cases(request: HttpRequest) -> dict[str, Any]:
    def keys() -> list[str]:
        assert isinstance(request.user, Person)
        rows = statements.send(_OPEN_CASES, [request.user.club_id] * 2).rows()
        return ["-".join(map(str, row)) for row in rows]

    return {"open_cases": SimpleLazyObject(keys)}
