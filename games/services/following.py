"""Keeping running games in line with the club's players: two who were merged, and one who was renamed."""

from collections.abc import Collection

from django.db.models import Count

from clubs.players.selectors import Merges
from eventlog import store
from eventlog.refusals import NotNow
from games.models import GameRow, SeatRow


def refuse_opponents(club: int, ids: list[str], **kwargs: object) -> None:
    """Inside a merge, or the taking back of one, with every id of the two players."""
    merges = Merges(club)
    if len(set(map(merges.current_id, ids))) > 1:
        return  # they are being parted
    seated = GameRow.objects.filter(running=True, seats__player__in=ids)
    for game in seated.annotate(taken=Count("seats")).filter(taken__gt=1):
        detail = f"Those two are playing each other at {game.label}. If that game is a mistake, void it first."
        raise NotNow("played_each_other", detail)


def wake_games_of(club: int, players: Collection[str], **kwargs: object) -> None:
    games = SeatRow.objects.filter(player__in=players).values_list("game", flat=True)
    store.publish(club, *set(games))
