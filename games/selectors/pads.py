"""Which games may have play on a phone that the log does not show."""

from collections.abc import Mapping
from datetime import timedelta

from django.db.models import Q, QuerySet

from eventlog import store
from eventlog.models import StoredEvent
from games.models import GameRow, OpenPad
from games.rules.events import GameFinished

# Until its game has begun, a pad reports every 4 seconds.
LONGEST_SILENCE = timedelta(seconds=10)


def _silent() -> Q:
    return Q(seen_at__lt=store.now() - LONGEST_SILENCE)


def _finished_by_its_table(game: str) -> bool:
    finishes = StoredEvent.objects.filter(stream=game, type=GameFinished.type).order_by("seq")
    return finishes.values_list("actor_kind", flat=True).last() == "table"


def with_unsent_play(rows: Mapping[str, GameRow]) -> set[str]:
    """The ids of those games whose pad holds play, or has gone silent and so may. A void game can take none."""
    running = [game for game, row in rows.items() if row.running]
    finished = [game for game, row in rows.items() if row.phase == "finished"]
    holding = Q(holds_play=True)
    pads = OpenPad.objects.filter(Q(holding | _silent(), game__in=running) | Q(holding, game__in=finished))
    games = set(pads.values_list("game", flat=True))
    return {game for game in games if rows[game].running or not _finished_by_its_table(game)}


def pads_elsewhere(game: str, address: str) -> QuerySet[OpenPad]:
    """Those that know the server by another address, and have gone silent."""
    return OpenPad.objects.filter(_silent(), game=game).exclude(address=address).order_by("seen_at")
