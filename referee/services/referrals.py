"""Putting a case before the other referees and the director."""

from clubs.audit import record
from clubs.sentences import Name, phrase
from eventlog import store
from eventlog.facts import Actor, Event, event
from games.models import GameRow
from referee.models import Referral
from referee.services import claims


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
        claims.let_go(row, case, actor.id)
        _, is_new = Referral.objects.get_or_create(game=row.pk, case=case, person_id=actor.id)
        if is_new:
            record(row.club_id, actor, CaseReferred(row.pk, case))
