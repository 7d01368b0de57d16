"""Showing a changed name at once, on the screens of that player's games and no others."""

from collections.abc import Collection

from eventlog import store
from games.models import SeatRow


def wake_games_of(club: int, players: Collection[str], **kwargs: object) -> None:
    games = SeatRow.objects.filter(player__in=players).values_list("game", flat=True)
    store.publish(club, *set(games))
