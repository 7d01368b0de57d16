"""Folding a stream, carried on from the last fold that this process made."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Iterable, Mapping
from itertools import groupby
from typing import Generic, NamedTuple, Protocol, TypeVar

from eventlog import store
from eventlog.facts import Entry
from eventlog.kept_texts import erasure_marks
from eventlog.models import StoredEvent


class Versioned(Protocol):
    @property
    def version(self) -> int: ...


S = TypeVar("S", bound=Versioned)


class _Fold(NamedTuple, Generic[S]):
    head: str
    erasures: str
    state: S


class Folds(Generic[S]):
    """A fold is kept with its head hash, and used only while the log holds that head. So a rollback is harmless.

    Erasing a text moves no head, so it is also kept with the stream's mark of `erasures`.
    """

    def __init__(self, replay: Callable[[Iterable[Entry], S | None], S], size: int) -> None:
        self._replay, self._size = replay, size
        self._kept: OrderedDict[str, _Fold[S]] = OrderedDict()
        self._lock = threading.Lock()

    def fold(self, stream: str, head: str | None = None, erasures: str | None = None) -> tuple[str, S]:
        """The head hash and the state. Given a `head` that was just read, a fold that has it is not checked again.

        Whoever shows the state's text gives the `erasures` of the stream's row.
        """
        kept = self._kept.get(stream)
        if erasures is None:
            erasures = kept.erasures if kept else ""
        if kept and kept.erasures != erasures:
            kept = None
        if kept and kept.head == head:
            return kept.head, kept.state
        records = store.read_as_stored(stream, after=kept.state.version - 1) if kept else []
        if kept and records and records[0].hash == kept.head:
            head = records[-1].hash
            state = self._replay((record.entry() for record in store.with_texts(records[1:])), kept.state)
        else:
            head, entries = store.read_entries(stream)
            state = self._replay(entries, None)
        self.remember(stream, head, erasures, state)
        return head, state

    def fold_many(self, heads: Mapping[str, str]) -> dict[str, S]:
        """The states of several streams, in a number of queries that does not grow with them."""
        at_head = {
            stream: kept for stream, head in heads.items() if (kept := self._kept.get(stream)) and kept.head == head
        }
        marks = erasure_marks(at_head)
        states = {stream: kept.state for stream, kept in at_head.items() if kept.erasures == marks[stream]}
        events = StoredEvent.objects.filter(stream__in=heads.keys() - states.keys()).order_by("stream", "seq")
        for stream, records in groupby((record for _, record in store.select(events)), key=lambda each: each.stream):
            states[stream] = self._replay((record.entry() for record in records), None)
        return states

    def remember(self, stream: str, head: str, erasures: str, state: S) -> None:
        with self._lock:
            self._kept[stream] = _Fold(head, erasures, state)
            self._kept.move_to_end(stream)
            if len(self._kept) > self._size:
                self._kept.popitem(last=False)
