"""Telling the other referees that one is on the way to a case."""

from eventlog import news, store
from eventlog.refusals import NotNow
from games.models import CaseRow, GameRow
from referee.models import Claim


def claim(row: GameRow, case: int, person: str, taking_over_from: str | None = None) -> None:
    """Another's claim is taken over only by naming them. People are given by id."""
    with store.writing(row.club_id):
        _check_open(row, case)
        held = Claim.objects.filter(game=row.pk, case=case).first()
        if held and held.person_id not in (person, taking_over_from):
            raise NotNow("case_claimed", f"{held.person.name} has claimed this case.")
        Claim.objects.update_or_create(game=row.pk, case=case, defaults={"person_id": person})
        store.publish(row.club_id, news.urgent_topic(row.club_id))


def let_go(row: GameRow, case: int, person: str) -> None:
    with store.writing(row.club_id):
        _check_open(row, case)
        Claim.objects.filter(game=row.pk, case=case, person=person).delete()
        store.publish(row.club_id, news.urgent_topic(row.club_id))


def _check_open(row: GameRow, case: int) -> None:
    if not CaseRow.objects.filter(game=row, number=case).exists():
        raise NotNow("case_closed", "That case is no longer open.")
