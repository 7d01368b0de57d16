"""Writing the log's search index. It follows the feed from its own cursor, so a command pays nothing for it.

A change to what is indexed needs a migration that empties the three tables. They then fill again by themselves.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from django.db.models import QuerySet

from eventlog import store
from eventlog.chain import Record
from eventlog.models import IndexHour, IndexTerm, IndexText, StoredEvent
from eventlog.signals import collect, collect_searchable

Events = Sequence[tuple[int, Record]]


class Searchable(NamedTuple):
    """By an event's position: the `terms` that find it whole, and the `texts` of which any part finds it."""

    terms: Iterable[tuple[int, str]]
    texts: Iterable[tuple[int, str]]


EVENTS_PER_STEP = 200  # few, since a table's command waits for the step that holds the lock
HOUR = slice(len("2027-01-09T19"))
_LONGEST_TERM = 60
_ID = re.compile(rb'"([0-9a-f-]{36})"')


def ids_in(record: Record) -> set[str]:
    return {found.decode() for found in _ID.findall(bytes(record.data))}


def term(facet: str, value: str) -> str:
    return f"{facet}:{value}"[:_LONGEST_TERM]


def trigrams(folded: str) -> list[str]:
    return [term("text", folded[start : start + 3]) for start in range(len(folded) - 2)]


def indexed_up_to(club: int) -> int:
    return IndexHour.objects.filter(club=club).order_by("-last").values_list("last", flat=True).first() or 0


def is_behind(club: int) -> bool:
    return StoredEvent.objects.filter(club=club, position__gt=indexed_up_to(club)).exists()


def catch_up(club: int) -> None:
    """Index all that has been written so far. It takes the club's lock only if there is something to do."""
    more = is_behind(club)
    while more:
        more = take_step(club)


def take_step(club: int) -> bool:
    """Returns whether there may be more to do."""
    with store.writing(club):
        events = store.feed(club, indexed_up_to(club), EVENTS_PER_STEP)
        terms = {(position, term("id", each)) for position, record in events for each in ids_in(record)}
        for searchable in collect(collect_searchable, events=events):
            terms.update(searchable.terms)
        _add_terms(club, terms)
        _add_texts(club, events)
        _add_hours(club, events)
    return len(events) == EVENTS_PER_STEP


def rebuild_index(club: int, **kwargs: object) -> None:
    for model in (IndexTerm, IndexText, IndexHour):
        model.objects.filter(club=club).delete()
    catch_up(club)


def refresh_texts(club: int, events: QuerySet[StoredEvent]) -> None:
    """Index these events' texts again, after one was added or erased. Call it inside `writing`."""
    indexed = store.select(events.filter(club=club, position__lte=indexed_up_to(club)))
    for start in range(0, len(indexed), EVENTS_PER_STEP):
        batch = indexed[start : start + EVENTS_PER_STEP]
        old = IndexText.objects.filter(club=club, position__in=[position for position, _ in batch])
        for position, text in old.values_list("position", "text"):
            IndexTerm.objects.filter(club=club, term__in=set(trigrams(text)), position=position).delete()
        old.delete()
        _add_texts(club, batch)


def show_erasures(club: int, streams: Collection[str], **kwargs: object) -> None:
    with_text = IndexText.objects.filter(stream__in=streams)
    refresh_texts(club, StoredEvent.objects.filter(position__in=with_text.values("position")))


def _add_terms(club: int, terms: Iterable[tuple[int, str]]) -> None:
    IndexTerm.objects.bulk_create(
        IndexTerm(club=club, position=position, term=each) for position, each in sorted(terms)
    )


def _add_texts(club: int, events: Events) -> None:
    parts = defaultdict(list)
    for searchable in collect(collect_searchable, events=events):
        for position, text in searchable.texts:
            parts[position].append(text.casefold())
    rows = [
        IndexText(club=club, position=position, stream=record.stream, text="\n".join(parts[position]))
        for position, record in events
        if position in parts
    ]
    IndexText.objects.bulk_create(rows)
    _add_terms(club, {(row.position, each) for row in rows for each in trigrams(row.text)})


def _add_hours(club: int, events: Events) -> None:
    """A clock can be set back, so the positions of two hours may overlap."""
    hours: dict[str, IndexHour] = {}
    for position, record in events:
        hour = record.at[HOUR]
        if hour not in hours:
            hours[hour] = IndexHour(club=club, hour=hour, first=position)
        hours[hour].last = position
    IndexHour.objects.bulk_create(
        hours.values(), update_conflicts=True, update_fields=["last"], unique_fields=["club", "hour"]
    )
