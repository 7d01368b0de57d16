"""Noticing that the database is away, even when it keeps its connections open and says nothing.

A query may rightly take long, so it has no time limit. It is given up only if a new connection gets no answer either.
"""

import threading
import time
from typing import Any

import psycopg
from psycopg.abc import RV, PQGen
from psycopg.errors import ConnectionTimeout

_QUIET_SECONDS = 0.3  # and then 2 for the new connection, which is the least that the driver allows


class _Lately:
    """A finding that every thread believes for a while, so that they do not wait for it one behind another."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._until = 0.0

    def note(self) -> None:
        self._until = time.monotonic() + self._seconds

    def __bool__(self) -> bool:
        return time.monotonic() < self._until


gave_no_connection = _Lately(1)
_was_silent = _Lately(1)
_answered = _Lately(_QUIET_SECONDS)
_knocking = threading.Lock()


def refuse_while_away() -> None:
    if gave_no_connection or _was_silent:
        raise psycopg.OperationalError("it could not be reached a moment ago")


def _knock(server: psycopg.ConnectionInfo) -> None:
    if _answered or not _knocking.acquire(blocking=False):
        return
    try:
        psycopg.connect(server.dsn, password=server.password, connect_timeout=2).close()
        _answered.note()
    except ConnectionTimeout:
        _was_silent.note()
    except psycopg.OperationalError:  # a refusal, such as for too many clients, is an answer
        _answered.note()
    finally:
        _knocking.release()


class WatchedConnection(psycopg.Connection):
    def wait(self, gen: PQGen[RV], *arguments: Any, **options: Any) -> RV:
        return super().wait(self._watched(gen), *arguments, **options)

    def _watched(self, steps: PQGen[RV]) -> PQGen[RV]:
        """The driver resumes this when the socket is ready, and ten times a second while it is not."""
        heard_at = time.monotonic()
        try:
            wanted = next(steps)
            while True:
                is_ready = yield wanted
                if is_ready:
                    heard_at = time.monotonic()
                elif time.monotonic() - heard_at > _QUIET_SECONDS:
                    self._give_up_if_silent()
                wanted = steps.send(is_ready)
        except StopIteration as finished:
            result: RV = finished.value
            return result

    def _give_up_if_silent(self) -> None:
        if _was_silent:
            self.pgconn.finish()
            raise psycopg.OperationalError("it has stopped answering")
        _knock(self.info)
