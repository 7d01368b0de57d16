"""Collecting garbage without stopping the hall.

Looking at all of a full hall's objects takes a third of a second. So what survives a collection is frozen, and later
ones pass over it. A frozen object still goes with its last reference. Only a cycle of them waits for a thaw.
"""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

from eventlog import news

COLLECT_SECONDS = 2
LULL_SECONDS = 10  # with no news, as between two rounds
SOONEST_THAW_SECONDS = 5 * 60
LATEST_THAW_SECONDS = 30 * 60
_YOUNG_COLLECTIONS_STAY_SMALL = (700, 2, 600)


class Collector:
    def __init__(self) -> None:
        self._collected_at = self._thawed_at = self._news_at = monotonic()

    def note_news(self, topics: tuple[str, ...]) -> None:
        self._news_at = monotonic()

    def collect_garbage(self) -> None:
        now = monotonic()
        if now - self._collected_at < COLLECT_SECONDS:
            return
        is_lull = now - self._news_at >= LULL_SECONDS
        if now - self._thawed_at >= (SOONEST_THAW_SECONDS if is_lull else LATEST_THAW_SECONDS):
            gc.unfreeze()
            self._thawed_at = now
        gc.collect()
        gc.freeze()
        self._collected_at = now


@contextmanager
def collecting() -> Iterator[Callable[[], None]]:
    """Gives the job to repeat."""
    gc.freeze()
    gc.set_threshold(*_YOUNG_COLLECTIONS_STAY_SMALL)
    collector = Collector()
    news.subscribers.append(collector.note_news)
    yield collector.collect_garbage
    news.subscribers.remove(collector.note_news)
    gc.unfreeze()  # or the exit would not close SQLite, and the last commits would stay in its second file
