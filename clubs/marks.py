"""Marking an act of someone who was not independent. The mark is in the club's stream, so nothing later changes it."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import asdict, astuple

from clubs.audit import record
from clubs.models import MarkRow
from clubs.remarks import Place
from clubs.sentences import Name, listing, phrase
from eventlog import store
from eventlog.chain import BadEvent
from eventlog.facts import Actor, Entry, Event, event
from eventlog.models import StoredEvent

_LABELS = ("on their own decision", "with a declared interest", "over another's claim")


class Marks(Struct, frozen=True):
    """It is true if any of them is."""

    own_ruling: bool = False
    interested: bool = False
    over_claim: bool = False

    def __bool__(self) -> bool:
        return any(astuple(self))

    @property
    def labels(self) -> list[str]:
        """Each follows "ruled" or "acted"."""
        return [label for label, is_set in zip(_LABELS, astuple(self), strict=True) if is_set]


@event("act_marked")
class ActMarked(Event, frozen=True):
    """Whoever wrote event `seq` of `stream` judged their own decision, had an interest, or passed another's claim."""

    stream: str
    seq: int
    own_ruling: bool
    interested: bool
    over_claim: bool


@phrase.register
def _marked(event: ActMarked, name: Name) -> str:
    marks = Marks(event.own_ruling, event.interested, event.over_claim)
    return f"acted {listing(marks.labels)}, in event {event.seq}"


def mark(club: int, actor: Actor, place: Place, marks: Marks) -> None:
    """Call it in the act's own transaction. With no mark set, it writes nothing."""
    if marks:
        marked = ActMarked(*place, **asdict(marks))
        with store.writing(club):
            record(club, actor, marked)
            MarkRow.objects.create(club_id=club, **asdict(marked))


def marks_in(streams: Iterable[str]) -> dict[Place, Marks]:
    rows = MarkRow.objects.filter(stream__in=set(streams)).values_list("stream", "seq", *Marks.__struct_fields__)
    return {(stream, seq): Marks(*flags) for stream, seq, *flags in rows}


def clear_marks(club: int) -> None:
    MarkRow.objects.filter(club=club).delete()


def project_marks(club: int, stream: str) -> None:
    records = store.select(StoredEvent.objects.filter(stream=stream, type=ActMarked.type).order_by("seq"))
    MarkRow.objects.bulk_create(MarkRow(club_id=club, **asdict(each.entry().event)) for _, each in records)


def check_marks(stream: str, entries: list[Entry]) -> None:
    """Each mark of a club's stream still shows."""
    rows = MarkRow.objects.filter(club__stream=stream).values_list(*ActMarked.__struct_fields__)
    shown = {ActMarked(*row) for row in rows}
    for entry in entries:
        if isinstance(entry.event, ActMarked) and entry.event not in shown:
            raise BadEvent(stream, entry.seq, "its mark has been changed or removed, which `rebuild` puts right")
