"""Telling whether a reader's cursor is still in the log's history, which restoring an older backup can undo.

The mark of a cursor is the hash of the event at it.
"""

import secrets
from typing import Annotated

from django.db.models import QuerySet
from msgspec import Meta

from eventlog.models import StoredEvent
from eventlog.refusals import BadValue

Mark = Annotated[
    str,
    Meta(
        pattern="^[0-9a-f]{16,64}$",
        description="The `history` that came with `after`. If a restore has lost that event, the answer is 422.",
    ),
]
# The events of some 4,000 games at the least, and few enough that 200 restores keep cursors within 32 bits.
_SHORTEST_GAP = 1_000_000
_LONGEST_GAP = 10_000_000
_LOST = "The club was restored from a backup, which did not hold the event at that cursor. Read it afresh."


def _hash_of(events: QuerySet[StoredEvent]) -> str | None:
    return events.values_list("hash", flat=True).first()


def stream_mark(stream: str, seq: int) -> str | None:
    return _hash_of(StoredEvent.objects.filter(stream=stream, seq=seq))


def feed_mark(club: int, position: int) -> str | None:
    return _hash_of(StoredEvent.objects.filter(club=club, position=position))


def check_stream_mark(stream: str, seq: int, sent: str | None) -> None:
    if sent and not (stream_mark(stream, seq) or "").startswith(sent):
        raise BadValue("lost_history", _LOST, version=StoredEvent.objects.filter(stream=stream).count())


def check_feed_mark(club: int, position: int, sent: str | None) -> None:
    """A restore leaves a gap in the feed where the lost events were, so their cursors are known with no mark."""
    mark = feed_mark(club, position)
    in_a_gap = position and not mark and StoredEvent.objects.filter(club=club, position__gt=position).exists()
    if in_a_gap or (sent and not (mark or "").startswith(sent)):
        raise BadValue("lost_history", _LOST)


def gap_for_lost_cursors() -> int:
    """It is random, so that two restores of one backup do not give out the same cursors either."""
    return _SHORTEST_GAP + secrets.randbelow(_LONGEST_GAP - _SHORTEST_GAP)
