"""When a tournament was played."""

from datetime import datetime

from django.db.models import Max

from games.models import GameRow
from tournaments.selectors.loading import LoadedTournament


def last_played(tournament: LoadedTournament) -> datetime:
    """When its last round began; or, before the first, when it was created."""
    last: datetime | None = GameRow.objects.filter(tournament=tournament.id).aggregate(at=Max("created_at"))["at"]
    return last or tournament.row.created_at
