"""Telling cheaply whether the desk would show anything new."""

from collections.abc import Iterable

from clubs.audit import club_head
from eventlog import statements
from eventlog.rows import by_key
from games.models import GameRow
from web.sharing import Edition

_OPEN_CASES = """SELECT open_case.game_id, open_case.number, game.head, game.notice, claim.person_id
    FROM games_caserow open_case JOIN games_gamerow game ON game.id = open_case.game_id
    LEFT JOIN referee_claim claim ON claim.game = open_case.game_id AND claim."case" = open_case.number
    WHERE open_case.club_id = %s ORDER BY open_case.game_id, open_case.number"""


def desk_edition(club: int, viewer: str, games_in_view: Iterable[str]) -> Edition:
    """The club's stream covers names, remarks and word lists. Whoever holds a claim sees a desk of their own."""
    cases = statements.send(_OPEN_CASES, [club]).rows()
    own_claims = [case for case in cases if case[-1] == viewer]
    rows = [by_key(GameRow, game) for game in games_in_view]
    in_view = [(row.head, row.notice) for row in rows if row]
    return Edition(audience=own_claims, content=(club_head(club), cases, in_view))
