"""A timer that is put off far more often than it rings."""

import asyncio
from collections.abc import Callable


class Alarm:
    """Each frame to each socket puts off a heartbeat. That only notes the time, where a new timer would cost more."""

    def __init__(self, ring: Callable[[], object]) -> None:
        self._ring = ring
        self._loop = asyncio.get_running_loop()
        self._due: float | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._timer_due = 0.0

    def set(self, seconds: float) -> None:
        self._due = self._loop.time() + seconds
        if self._timer is None or self._due < self._timer_due:
            self._start_timer(self._due)

    def unset(self) -> None:
        self._due = None

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _start_timer(self, due: float) -> None:
        self.close()
        self._timer = self._loop.call_at(due, self._ring_if_due)
        self._timer_due = due

    def _ring_if_due(self) -> None:
        self._timer = None
        if self._due is None:
            return
        if self._due > self._timer_due:
            self._start_timer(self._due)
        else:
            self._ring()
