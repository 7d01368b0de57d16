"""Folding a stream, carried on from the last fold that this process made."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Iterable, Mapping
from itertools import groupby
from typing import Generic, Protocol, TypeVar

from eventlog import store
from eventlog.facts import Entry
from eventlog.models import StoredEvent


class Versioned(Protocol):
    @property
    def version(self) -> int: ...


S = TypeVar("S", bound=Versioned)


class Folds(Generic[S]):
    """A fold is kept with its head hash, and used only while the log holds that head. So a rollback is harmless."""

    def __init__(self, replay: Callable[[Iterable[Entry], S | None], S], size: int) -> None:
        self._replay, self._size = replay, size
        self._kept: OrderedDict[str, tuple[str, S]] = OrderedDict()
        self._lock = threading.Lock()

    def fold(self, stream: str, head: str | None = None) -> tuple[str, S]:
        """The head hash and the state. Given a `head` that was just read, a fold that has it is not checked again."""
        kept = self._kept.get(stream)
        if kept and kept[0] == head:
            return kept
        records = store.read(stream, after=kept[1].version - 1) if kept else []
        if kept and records and records[0].hash == kept[0]:
            head, state = records[-1].hash, self._replay((record.entry() for record in records[1:]), kept[1])
        else:
            head, entries = store.read_entries(stream)
            state = self._replay(entries, None)
        self.remember(stream, head, state)
        return head, state

    def fold_many(self, heads: Mapping[str, str]) -> dict[str, S]:
        """The states of several streams, in at most one query."""
        states = {
            stream: kept[1] for stream, head in heads.items() if (kept := self._kept.get(stream)) and kept[0] == head
        }
        events = StoredEvent.objects.filter(stream__in=heads.keys() - states.keys()).order_by("stream", "seq")
        for stream, records in groupby((record for _, record in store.select(events)), key=lambda each: each.stream):
            states[stream] = self._replay((record.entry() for record in records), None)
        return states

    def remember(self, stream: str, head: str, state: S) -> None:
        with self._lock:
            self._kept[stream] = head, state
            self._kept.move_to_end(stream)
            if len(self._kept) > self._size:
                self._kept.popitem(last=False)
