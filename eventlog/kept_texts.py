"""Finding and erasing the text that is kept beside the log."""

import hashlib
from collections import defaultdict
from collections.abc import Collection

from django.db.models import QuerySet

from eventlog import store
from eventlog.models import KeptText, StoredEvent
from eventlog.texts import Place, types_with_text

_EVENTS_AT_ONCE = 500


def typed_in(events: QuerySet[StoredEvent]) -> dict[Place, str]:
    """All that was typed into these events and is not erased, whether it is beside them or, as it once was, in them."""
    found: dict[Place, str] = {}
    ids = list(events.filter(type__in=types_with_text()).order_by("position").values_list("pk", flat=True))
    for start in range(0, len(ids), _EVENTS_AT_ONCE):
        batch = StoredEvent.objects.filter(pk__in=ids[start : start + _EVENTS_AT_ONCE]).order_by("position")
        for _, record in store.select(batch):
            found |= record.marked().typed()
    return found


def erase(club: int, places: Collection[Place]) -> None:
    """Text that is in its event gets the same empty row, which masks it. Call it inside `writing`."""
    KeptText.objects.bulk_create(
        [KeptText(club=club, **place._asdict()) for place in places],
        update_conflicts=True,
        update_fields=["salt", "text"],
        unique_fields=["stream", "seq", "field"],
    )


def erasure_marks(streams: Collection[str]) -> dict[str, str]:
    """A stream's mark changes with each erasure of its text, which its head hash does not. It starts out empty."""
    erased = defaultdict(list)
    for stream, seq, field in KeptText.objects.filter(stream__in=streams, text="").values_list(*Place._fields):
        erased[stream].append(f"{seq} {field}")
    marks = {stream: hashlib.sha256("\n".join(sorted(each)).encode()).hexdigest() for stream, each in erased.items()}
    return dict.fromkeys(streams, "") | marks


def streams_with_erasures(club: int) -> set[str]:
    return set(KeptText.objects.filter(club=club, text="").values_list("stream", flat=True))
