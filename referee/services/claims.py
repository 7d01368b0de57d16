"""Who takes a case: a referee claims it, or refers it to the others and the director."""

from clubs.audit import record
from clubs.sentences import Name, phrase
from eventlog import news, store
from eventlog.facts import Actor, Event, event
from eventlog.refusals import NotNow
from games.models import CaseRow, GameRow
from referee.models import Claim, Referral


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


@event("case_referred")
class CaseReferred(Event, frozen=True):
    """The case that event `seq` of the game `stream` opened."""

    stream: str
    seq: int


@phrase.register
def _referred(event: CaseReferred, name: Name) -> str:
    return f"referred case {event.seq} to the other referees"


def refer(row: GameRow, case: int, actor: Actor) -> None:
    """It lets go of their own claim. Referring a case again changes nothing more."""
    with store.writing(row.club_id):
        let_go(row, case, actor.id)
        _, is_new = Referral.objects.get_or_create(game=row.pk, case=case, person_id=actor.id)
        if is_new:
            record(row.club_id, actor, CaseReferred(row.pk, case))
