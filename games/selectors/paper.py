"""When a casual game from paper was played."""

from datetime import date

from clubs.sentences import Name, phrase
from eventlog import store
from eventlog.facts import Event, event
from eventlog.models import StoredEvent
from games.models import GameRow


@event("paper_game_entered")
class PaperGameEntered(Event, frozen=True):
    """In the club's own stream. `played_on` is a date, as in 2027-01-09."""

    game: str
    played_on: str


@phrase.register
def _entered(event: PaperGameEntered, name: Name) -> str:
    return f"entered a casual game from paper, played on {event.played_on}"


def paper_date(row: GameRow) -> date | None:
    """None for any game but a casual one from paper."""
    if row.tournament or row.round:
        return None
    stored = StoredEvent.objects.filter(club=row.club_id, type=PaperGameEntered.type, data__contains=row.pk)
    for _, record in store.select(stored):
        entered = record.entry().event
        assert isinstance(entered, PaperGameEntered)
        return date.fromisoformat(entered.played_on)
    return None
