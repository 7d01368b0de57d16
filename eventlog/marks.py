"""Telling whether a reader's cursor is still in the log's history, which restoring an older backup can undo.

The mark of a cursor is the hash of the event at it.
"""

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
    if sent and not (feed_mark(club, position) or "").startswith(sent):
        raise BadValue("lost_history", _LOST)
