"""Giving each kind of request a few threads of its own, so that a table's command waits behind no other kind.

Python runs one thread at a time. So threads help only while others wait for the database, and any more than that
finish every request later, and starve the event loop that sends the frames.
"""

import asyncio
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from django.conf import settings
from django.db import connection

_SPARE_THREADS = 3
_GIVING_WAY_SECONDS = 0.005  # long enough for a command, and too short to starve a lane that gives way to a busy one
_USUAL_SLICE = sys.getswitchinterval()
_SHORT_SLICE = 0.0005
_interruptible: set[asyncio.Future[None]] = set()


def _interrupt_often(running: asyncio.Future[None]) -> None:
    """A command lets go of the interpreter a dozen times, and each time a busy thread keeps it for a whole slice."""

    def finished(_: object) -> None:
        _interruptible.remove(running)
        if not _interruptible:
            sys.setswitchinterval(_USUAL_SLICE)

    _interruptible.add(running)
    sys.setswitchinterval(_SHORT_SLICE)
    running.add_done_callback(finished)


class Lane:
    """It runs `turns` requests at once, in the order that they came.

    One that has taken `patience` seconds runs on, and gives its turn to the next while there is a spare thread.
    Before each starts, it waits a moment for the lane that this one `gives_way_to` to be idle.
    """

    def __init__(self, name: str, turns: int = 1, gives_way_to: "Lane | None" = None, patience: float = 0.1) -> None:
        self._turns = asyncio.Semaphore(turns)
        self._threads = asyncio.LifoQueue[ThreadPoolExecutor]()  # the last one used has the warmest caches
        for _ in range(turns + _SPARE_THREADS):
            self._threads.put_nowait(ThreadPoolExecutor(1, name))
        self._gives_way_to = gives_way_to
        self._patience = patience
        self._unfinished = 0
        self._idle = asyncio.Event()
        self._idle.set()

    async def run(self, work: Callable[[], None]) -> None:
        self._unfinished += 1
        self._idle.clear()
        try:
            async with self._turns:
                await self._give_way()
                running = await self._start(work)
                await asyncio.wait([running], timeout=self._patience)
            await running
        finally:
            self._unfinished -= 1
            if not self._unfinished:
                self._idle.set()

    async def _give_way(self) -> None:
        if self._gives_way_to and self._gives_way_to._unfinished:
            with suppress(TimeoutError):
                async with asyncio.timeout(_GIVING_WAY_SECONDS):
                    await self._gives_way_to._idle.wait()

    async def _start(self, work: Callable[[], None]) -> asyncio.Future[None]:
        thread = await self._threads.get()
        running = asyncio.wrap_future(thread.submit(work))
        running.add_done_callback(lambda _: self._threads.put_nowait(thread))
        if self._gives_way_to:
            _interrupt_often(running)
        return running


class Lanes:
    """SQLite has one writer, and a second thread can prepare the next command while the first waits for the disk.

    PostgreSQL has a writer for each club, and may be some way off.
    """

    def __init__(self) -> None:
        is_remote = connection.vendor == "postgresql"
        self._games = Lane("game", 16 if is_remote else 2)
        self._api = Lane("api", 4 if is_remote else 1, gives_way_to=self._games)
        self._staff = Lane("staff", 2 if is_remote else 1, gives_way_to=self._games)
        self._room = Lane("room", 2 if is_remote else 1, gives_way_to=self._games)

    def lane_for(self, path: str, cookies: str) -> Lane:
        """A desk does not queue behind a roomful of phones. The cookie is not checked: it only chooses a queue."""
        if path.startswith("/api/v1/games"):
            return self._games
        if path.startswith("/api/"):
            return self._api
        return self._staff if f"{settings.SESSION_COOKIE_NAME}=" in cookies else self._room
