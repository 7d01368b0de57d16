"""Games from paper: when a casual one was played, and their events in plain words."""

from datetime import date

from clubs.sentences import Name, counted, phrase
from eventlog import store
from eventlog.facts import Event, event
from eventlog.models import StoredEvent
from games.models import GameRow
from games.rules.totals import TotalsAllowed, TotalsEntered


@event("paper_game_entered")
class PaperGameEntered(Event, frozen=True):
    """In the club's own stream. `played_on` is a date, as in 2027-01-09."""

    game: str
    played_on: str


@phrase.register
def _entered(event: PaperGameEntered, name: Name) -> str:
    return f"entered a casual game from paper, played on {event.played_on}"


@phrase.register
def _allowed(event: TotalsAllowed, name: Name) -> str:
    return "The table may enter just its totals" if event.allowed else "The table may no longer enter just its totals"


@phrase.register
def _totals(event: TotalsEntered, name: Name) -> str:
    typed = enumerate(zip(event.totals, event.cards, strict=True), 1)
    scores = ", ".join(f"{name(seat)} {total} with {counted(cards, 'card')}" for seat, (total, cards) in typed)
    confirmed = f", and {name(event.witness)} confirmed them" if event.witness else ""
    return f"{name(event.seat)} typed the totals from paper{confirmed}: {scores}"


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
