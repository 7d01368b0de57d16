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

_TIES = """SELECT 1 FROM games_caserow open_case WHERE club_id = %s AND (
    EXISTS (SELECT 1 FROM clubs_interest WHERE person_id = %s)
    OR EXISTS (SELECT 1 FROM referee_claim claim
        WHERE claim.game = open_case.game_id AND claim."case" = open_case.number AND claim.person_id = %s)
    OR EXISTS (SELECT 1 FROM referee_referral referral
        WHERE referral.game = open_case.game_id AND referral."case" = open_case.number AND referral.person_id = %s)
    OR kind IN ('appeal', 'protest') AND %s IN (SELECT actor_id FROM events WHERE stream = open_case.game_id)
    ) LIMIT 1"""


def has_own_desk(club: int, person: str) -> bool:
    """They have an interest, a claim or a referral, or have acted in a game that has an appeal or a protest open."""
    return bool(statements.send(_TIES, [club, *[person] * 4]).rows())


def desk_edition(club: int, viewer: str | None, games_in_view: Iterable[str]) -> Edition:
    """`viewer` is None for all who share a desk.

    The club's stream covers names, remarks, word lists, people, interests, referrals and tournaments' protests.
    """
    cases = statements.send(_OPEN_CASES, [club]).rows()
    rows = [by_key(GameRow, game) for game in games_in_view]
    in_view = [(row.head, row.notice) for row in rows if row]
    return Edition(audience=viewer, content=(club_head(club), cases, in_view))
