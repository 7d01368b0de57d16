"""When a casual game from paper was played."""

from datetime import date

from django.db.models import QuerySet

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
    return _dates(stored).get(row.pk)


def paper_dates(club: int) -> dict[str, date]:
    """By game, for all the club's casual games from paper."""
    return _dates(StoredEvent.objects.filter(club=club, type=PaperGameEntered.type))


def _dates(stored: QuerySet[StoredEvent]) -> dict[str, date]:
    events = (record.entry().event for _, record in store.select(stored))
    return {each.game: date.fromisoformat(each.played_on) for each in events if isinstance(each, PaperGameEntered)}
