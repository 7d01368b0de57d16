"""Finding events through the log's search index, at a cost that does not grow with the log."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.db.models import Exists, Max, Min, OuterRef, QuerySet

from eventlog import store
from eventlog.facts import stamp
from eventlog.indexing import HOUR, catch_up, ids_in, indexed_up_to, term, trigrams
from eventlog.models import IndexHour, IndexTerm, IndexText, StoredEvent

Rows = QuerySet[Any]  # of one club, in any table that has `club` and `position`

_MANY = 1000
_TRIGRAMS_TRIED = 8


def with_terms(club: int, terms: Iterable[str]) -> QuerySet[IndexTerm]:
    """Any one of them. It knows only the events that have been indexed."""
    return IndexTerm.objects.filter(club=club, term__in=list(terms))


def naming(club: int, named: str, events: QuerySet[StoredEvent]) -> QuerySet[StoredEvent]:
    """Those that name this id. It takes no lock, and so reads for itself those that the index has yet to reach."""
    unindexed = store.select_as_stored(events.filter(position__gt=indexed_up_to(club)))
    positions = [position for position, record in unindexed if named in ids_in(record)]
    positions += with_terms(club, [term("id", named)]).values_list("position", flat=True)
    return events.filter(club=club, position__in=positions)


class Search:
    """Conditions that must all hold. It walks the rows of the rarest, and looks each up in the others."""

    def __init__(self, club: int) -> None:
        self.club = club
        self._indexed: list[Rows] = []
        self._unindexed: list[Rows] = []
        self._span: dict[str, int] = {}
        catch_up(club)

    def among(self, rows: Rows) -> None:
        """Of several conditions that many events meet, the first is walked."""
        self._indexed.append(rows)

    def with_term(self, *terms: str) -> None:
        self.among(with_terms(self.club, terms))

    def with_text(self, typed: str) -> None:
        folded = typed.casefold()
        pieces = trigrams(folded)
        for piece in pieces[:: len(pieces) // _TRIGRAMS_TRIED + 1]:
            self.with_term(piece)
        self._unindexed.append(IndexText.objects.filter(club=self.club, text__contains=folded))

    def between(self, start: datetime | None, end: datetime | None) -> None:
        hours = IndexHour.objects.filter(club=self.club)
        events = StoredEvent.objects.filter(club=self.club)
        if start:
            hours = hours.filter(hour__gte=stamp(start)[HOUR])
            events = events.filter(at__gte=stamp(start))
        if end:
            hours = hours.filter(hour__lte=stamp(end)[HOUR])
            events = events.filter(at__lt=stamp(end))
        self._span = hours.aggregate(lowest=Min("first", default=0), highest=Max("last", default=0))
        self._unindexed.append(events)

    def positions(self, before: int) -> "QuerySet[Any, int]":
        """Oldest first."""
        lowest = self._span.get("lowest", 0)
        highest = min(self._span.get("highest", before), before - 1)
        conditions = self._indexed + self._unindexed or [StoredEvent.objects.filter(club=self.club)]
        walked = min(self._indexed, key=_size) if len(self._indexed) > 1 else conditions[0]
        rows = walked.filter(position__range=(lowest, highest))
        for other in conditions:
            if other is not walked:
                rows = rows.filter(Exists(other.filter(club=self.club, position=OuterRef("position"))))
        return rows.order_by("position").values_list("position", flat=True).distinct()


def _size(rows: Rows) -> int:
    return rows.values("position")[:_MANY].count()
