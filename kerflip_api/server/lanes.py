"""Giving each kind of request a few threads of its own, so that a table's command waits behind no other kind.

Python runs one thread at a time. So threads help only while others wait for the database, and any more than that
finish every request later, and starve the event loop that sends the frames.
"""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from django.conf import settings
from django.db import connection

from web.giving_way import giving_way

_SPARE_THREADS = 3


class Lane:
    """It runs `turns` requests at once, in the order that they came.

    One that has taken `patience` seconds runs on, and gives its turn to the next while there is a spare thread.
    """

    def __init__(self, name: str, turns: int = 1, gives_way_to: "Lane | None" = None, patience: float = 0.1) -> None:
        self._turns = asyncio.Semaphore(turns)
        self._threads = asyncio.LifoQueue[ThreadPoolExecutor]()  # the last one used has the warmest caches
        for _ in range(turns + _SPARE_THREADS):
            self._threads.put_nowait(ThreadPoolExecutor(1, name))
        self._gives_way_to = gives_way_to
        self._patience = patience
        self._unfinished = 0
        self.idle = threading.Event()
        self.idle.set()

    async def run(self, work: Callable[[], None]) -> None:
        if self._gives_way_to:
            work = partial(giving_way, self._gives_way_to.idle, work)
        self._unfinished += 1
        self.idle.clear()
        try:
            async with self._turns:
                running = await self._start(work)
                await asyncio.wait([running], timeout=self._patience)
            await running
        finally:
            self._unfinished -= 1
            if not self._unfinished:
                self.idle.set()

    async def _start(self, work: Callable[[], None]) -> asyncio.Future[None]:
        thread = await self._threads.get()
        running = asyncio.wrap_future(thread.submit(work))
        running.add_done_callback(lambda _: self._threads.put_nowait(thread))
        return running


class Lanes:
    """SQLite has one writer. PostgreSQL has one for each club, and may be some way off."""

    def __init__(self) -> None:
        is_remote = connection.vendor == "postgresql"
        self._games = Lane("game", 16 if is_remote else 1)
        self._api = Lane("api", 4 if is_remote else 1, gives_way_to=self._games)
        self._staff = Lane("staff", 2 if is_remote else 1, gives_way_to=self._games)
        self._room = Lane("room", 2 if is_remote else 1, gives_way_to=self._games)

    def lane_for(self, path: str, cookies: str) -> Lane:
        """A desk does not queue behind a roomful of phones. The cookie is not checked: it only chooses a queue."""
        if path.startswith("/api/v1/games/"):
            return self._games
        if path.startswith("/api/"):
            return self._api
        return self._staff if f"{settings.SESSION_COOKIE_NAME}=" in cookies else self._room
