"""Keeping track of the score pads that have a game open."""

from collections.abc import Sequence

from eventlog import store
from games.models import GameRow, OpenPad

MOST_PADS = 20


def note_pad(row: GameRow, key: str, address: str, holds_play: bool, forget: Sequence[str]) -> None:
    """`forget` are other pads, whose play this one has taken over, or that had none."""
    with store.writing(row.club_id):
        seen = {"club_id": row.club_id, "address": address, "holds_play": holds_play, "seen_at": store.now()}
        OpenPad.objects.update_or_create(game=row.pk, key=key, defaults=seen)
        pads = OpenPad.objects.filter(game=row.pk)
        surplus = pads.order_by("-holds_play", "-seen_at").values_list("key", flat=True)[MOST_PADS:]
        pads.filter(key__in=[*forget, *surplus]).delete()
