"""Giving each kind of request a few threads of its own, so that a table's command waits behind no other kind.

Python runs one thread at a time. So threads help only while others wait for the database, and any more than that
finish every request later, and starve the event loop that sends the frames.
"""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from django.db import connection

_SPARE_THREADS = 3


class Lane:
    """Spare threads step in for as long as all of its own are held up, each for over `patience` seconds."""

    def __init__(self, name: str, threads: int = 1, patience: float = 0.1) -> None:
        self._own = ThreadPoolExecutor(threads, name)
        self._spare = ThreadPoolExecutor(_SPARE_THREADS, f"{name}-spare")
        self._threads = threads
        self._patience = patience
        self._busy_since: dict[int, float] = {}  # by thread

    async def run(self, work: Callable[[], None]) -> None:
        queued = self._own.submit(self._timed, work)
        done = asyncio.wrap_future(queued)
        while not done.done():
            if self._is_held_up() and queued.cancel():  # only if it has not begun
                return await asyncio.wrap_future(self._spare.submit(work))
            await asyncio.wait([done], timeout=self._patience)
        return done.result()

    def _is_held_up(self) -> bool:
        starts = list(self._busy_since.values())
        return len(starts) == self._threads and time.monotonic() - max(starts) > self._patience

    def _timed(self, work: Callable[[], None]) -> None:
        thread = threading.get_ident()
        self._busy_since[thread] = time.monotonic()
        try:
            work()
        finally:
            del self._busy_since[thread]


class Lanes:
    """SQLite has one writer, and a second thread can prepare the next command while the first waits for the disk.

    PostgreSQL has a writer for each club, and may be some way off.
    """

    def __init__(self) -> None:
        is_remote = connection.vendor == "postgresql"
        self._games = Lane("game", 16 if is_remote else 2)
        self._api = Lane("api", 4 if is_remote else 1)
        self._pages = Lane("page", 2 if is_remote else 1)

    def lane_for(self, path: str) -> Lane:
        if path.startswith("/api/v1/games"):
            return self._games
        return self._api if path.startswith("/api/") else self._pages
