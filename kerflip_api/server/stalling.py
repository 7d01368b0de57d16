"""Closing connections that stall, for which uvicorn has no setting.

It would wait for ever for the rest of a request, and for a client to take what was written, even after closing.
"""

import asyncio
import socket
import struct
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from django.conf import settings
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

from web.limits import LARGEST_HEAD, SLOWEST_BYTES_A_SECOND

_NO_LINGERING = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)


class TimedHttpProtocol(HttpToolsProtocol):
    """`due_at` is when the client must have sent more, or None while it owes nothing."""

    due_at: float | None = None
    times_drained = 0
    _head_bytes: int | None = 0  # None while a body is being read

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._unanswered: list[RequestResponseCycle] = []
        self.allow_more_time()

    def connection_lost(self, exc: Exception | None) -> None:
        """Of several requests that were sent together, uvicorn would tell only the last."""
        for cycle in self._unanswered:
            cycle.disconnected = True
            cycle.message_event.set()
        super().connection_lost(exc)

    def allow_more_time(self) -> None:
        self.due_at = time.monotonic() + settings.STALLED_SECONDS

    def data_received(self, data: bytes) -> None:
        """Each byte earns a little time, so that a trickle runs out of it."""
        latest = time.monotonic() + settings.STALLED_SECONDS
        self.due_at = min(latest, (self.due_at or latest) + len(data) / SLOWEST_BYTES_A_SECOND)
        if self._head_bytes is not None:
            self._head_bytes += len(data)
        super().data_received(data)
        if (self._head_bytes or 0) > LARGEST_HEAD and not self.transport.is_closing():
            self.send_400_response(f"The request's address and headers are over {LARGEST_HEAD // 1024} KiB.")

    def on_message_begin(self) -> None:
        super().on_message_begin()
        if self.due_at is None:  # it came in one piece with the request before
            self.allow_more_time()

    def on_headers_complete(self) -> None:
        super().on_headers_complete()
        self._head_bytes = None
        cycles = [*self._unanswered, self.cycle]
        self._unanswered = [cycle for cycle in cycles if cycle and not cycle.response_complete]

    def on_message_complete(self) -> None:
        super().on_message_complete()
        self._head_bytes = 0
        self.due_at = None
        if self.cycle and self.cycle.response_complete:  # refused early: uvicorn no longer times it as idle
            self.allow_more_time()

    def resume_writing(self) -> None:
        super().resume_writing()
        self.times_drained += 1


class _Backlog(NamedTuple):
    size: int
    times_drained: int
    stuck_since: float


def _drop(transport: asyncio.Transport) -> None:
    """With a reset, or the system would go on holding what is unsent."""
    with suppress(OSError, AttributeError):  # it has only just closed
        transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, _NO_LINGERING)
    transport.abort()


class StallWatch:
    def __init__(self) -> None:
        self._backlogs: dict[object, _Backlog] = {}

    def drop_stalled(self, connections: Iterable[Any]) -> None:
        """Call it now and then, with uvicorn's HTTP and WebSocket connections."""
        now = time.monotonic()
        unsent = [each for each in connections if each.transport.get_write_buffer_size()]
        self._backlogs = {each: self._backlog(each, now) for each in unsent}
        for connection in list(connections):
            if self._has_stopped_reading(connection, now) or self._has_stopped_sending(connection, now):
                _drop(connection.transport)

    def _backlog(self, connection: Any, now: float) -> _Backlog:
        size = connection.transport.get_write_buffer_size()
        times_drained = getattr(connection, "times_drained", 0)
        last = self._backlogs.get(connection)
        if last and size >= last.size and times_drained == last.times_drained:
            return _Backlog(size, times_drained, last.stuck_since)
        return _Backlog(size, times_drained, now)

    def _has_stopped_reading(self, connection: object, now: float) -> bool:
        backlog = self._backlogs.get(connection)
        return backlog is not None and now - backlog.stuck_since > settings.STALLED_SECONDS

    def _has_stopped_sending(self, connection: object, now: float) -> bool:
        if not isinstance(connection, TimedHttpProtocol) or connection.due_at is None:
            return False
        if connection.flow.read_paused:  # it is the server that is not ready
            connection.allow_more_time()
        return now > connection.due_at
