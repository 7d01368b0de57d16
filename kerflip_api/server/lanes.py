"""Giving each kind of request a few threads of its own, so that a table's command waits behind no other kind.

Python runs one thread at a time. So threads help only while others wait for the database, and any more than that
finish every request later, and starve the event loop that sends the frames.
"""

import asyncio
import threading
import timeit
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

from django.conf import settings
from django.db import DatabaseError, connection

from web.giving_way import NO_COMMANDS, giving_way

_SPARE_THREADS = 3
_MOST_COMMANDS_AT_ONCE = 16
_TRIP_PER_COMMAND = 0.0003  # each such delay leaves the interpreter free for one more command


class _Request(NamedTuple):
    work: Callable[[], None]
    done: asyncio.Future[None]


class Lane:
    """It runs `turns` requests at once, in the order that they came.

    One that has taken `patience` seconds runs on, and gives its turn to the next while there is a spare thread.
    """

    def __init__(
        self,
        name: str,
        turns: int = 1,
        spare_threads: int = _SPARE_THREADS,
        gives_way_to: "Lane | None" = None,
        patience: float = 0.1,
        idle: threading.Event | None = None,
    ) -> None:
        self._turns = turns
        self._free_threads = [ThreadPoolExecutor(1, name) for _ in range(turns + spare_threads)]
        self._thread_count = len(self._free_threads)
        self._waiting = deque[_Request]()
        self._holding_turns: dict[_Request, asyncio.TimerHandle] = {}
        self._gives_way_to = gives_way_to
        self._patience = patience
        self.idle = idle or threading.Event()
        self.idle.set()

    async def run(self, work: Callable[[], None]) -> None:
        if self._gives_way_to:
            work = partial(giving_way, self._gives_way_to.idle, work)
        request = _Request(work, asyncio.get_running_loop().create_future())
        self._waiting.append(request)
        self.idle.clear()
        self._start_what_may()
        await request.done

    def _start_what_may(self) -> None:
        while self._waiting and self._free_threads and len(self._holding_turns) < self._turns:
            request = self._waiting.popleft()
            if not request.done.cancelled():
                self._start(request)
        if len(self._free_threads) == self._thread_count:
            self.idle.set()

    def _start(self, request: _Request) -> None:
        loop = request.done.get_loop()
        thread = self._free_threads.pop()  # the last one used has the warmest caches

        def work() -> None:
            try:
                request.work()
            except BaseException as error:
                loop.call_soon_threadsafe(self._finish, request, thread, error)
            else:
                loop.call_soon_threadsafe(self._finish, request, thread, None)

        self._holding_turns[request] = loop.call_later(self._patience, self._give_up_turn, request)
        thread.submit(work)

    def _give_up_turn(self, request: _Request) -> None:
        if timer := self._holding_turns.pop(request, None):
            timer.cancel()
        self._start_what_may()

    def _finish(self, request: _Request, thread: ThreadPoolExecutor, error: BaseException | None) -> None:
        self._free_threads.append(thread)
        self._give_up_turn(request)
        if request.done.cancelled():
            return
        if error:
            request.done.set_exception(error)
        else:
            request.done.set_result(None)


def _round_trip_seconds() -> float:
    try:
        with connection.cursor() as cursor:
            return min(timeit.repeat(partial(cursor.execute, "SELECT 1"), number=1, repeat=5))
    finally:
        connection.close()


def commands_at_once() -> int:
    """Enough to fill the waits for PostgreSQL, by how far away it is. Any more would finish each one later."""
    try:
        with ThreadPoolExecutor(1) as off_the_loop:
            seconds = off_the_loop.submit(_round_trip_seconds).result()
    except DatabaseError:
        return _MOST_COMMANDS_AT_ONCE
    return min(3 + int(seconds / _TRIP_PER_COMMAND), _MOST_COMMANDS_AT_ONCE)


class Lanes:
    """SQLite has one writer. PostgreSQL has one for each club, so a command that waits for its club is soon passed."""

    def __init__(self) -> None:
        if connection.vendor == "postgresql":
            turns = commands_at_once()
            unused_turns = _MOST_COMMANDS_AT_ONCE - turns
            self._games = Lane(
                "game", turns, spare_threads=unused_turns + _SPARE_THREADS, patience=0.03, idle=NO_COMMANDS
            )
            other_turns = {"start": turns, "api": 4, "staff": 2, "room": 2}
        else:
            self._games = Lane("game", idle=NO_COMMANDS)
            other_turns = {"start": 1, "api": 1, "staff": 1, "room": 1}
        self._others = {name: Lane(name, count, gives_way_to=self._games) for name, count in other_turns.items()}
        self.downloads = Lane("download", gives_way_to=self._games)

    def lane_for(self, method: str, path: str, cookies: str) -> Lane:
        """A desk does not queue behind a roomful of phones. The cookie is not checked: it only chooses a queue."""
        if path.startswith("/api/v1/games/"):
            return self._games
        if (method, path) == ("POST", "/api/v1/games"):
            return self._others["start"]
        if path.startswith("/api/"):
            return self._others["api"]
        return self._others["staff" if f"{settings.SESSION_COOKIE_NAME}=" in cookies else "room"]
