"""Waking the sockets and long polls of this process. News is a hint: a watcher can always read the log instead."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.dispatch import Signal

_listeners: dict[str, set["Listener"]] = {}
_loop: asyncio.AbstractEventLoop | None = None

announced = Signal()  # with the `topics` of all news from this process, on the thread that committed it


def club_topic(club: int) -> str:
    """Anything at all that happens in the club."""
    return f"club:{club}"


def urgent_topic(club: int) -> str:
    """Something that the club's referees must see at once."""
    return f"urgent:{club}"


def access_topic(club: int) -> str:
    """A token, link or person of the club has lost some access."""
    return f"access:{club}"


class Listener:
    """News that arrives while nobody waits is kept. Several pieces on one topic merge into one, with no payload."""

    def __init__(self) -> None:
        self._woken = asyncio.Event()
        self._payloads: dict[str, object] = {}

    def wake(self, topic: str, payload: object) -> None:
        self._payloads[topic] = None if topic in self._payloads else payload
        self._woken.set()

    async def wait(self, seconds: float) -> dict[str, object]:
        """The topics with news, each with its payload if it has one; or none once the time is up."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._woken.wait()
        self._woken.clear()
        payloads, self._payloads = self._payloads, {}
        return payloads


@contextmanager
def listening(*topics: str) -> Iterator[Listener]:
    global _loop
    _loop = asyncio.get_running_loop()
    listener = Listener()
    for topic in topics:
        _listeners.setdefault(topic, set()).add(listener)
    try:
        yield listener
    finally:
        for topic in topics:
            _listeners[topic].discard(listener)
            if not _listeners[topic]:
                del _listeners[topic]


def _wake(topics: tuple[str, ...] | None, payload: object) -> None:
    for topic in _listeners if topics is None else topics:
        for listener in _listeners.get(topic, ()):
            listener.wake(topic, payload)


def wake_here(topics: tuple[str, ...] | None, payload: object = None) -> None:
    """Wake this process's listeners, from any thread. None wakes them all, for when news may have been lost."""
    if _loop and (topics is None or any(topic in _listeners for topic in topics)):
        with suppress(RuntimeError):  # the loop has closed
            _loop.call_soon_threadsafe(_wake, topics, payload)


def announce(*topics: str, payload: object = None) -> None:
    """Say that there is news, here and in any other process. The `payload`, which saves a read, stays in this one."""
    wake_here(topics, payload)
    announced.send(None, topics=topics)
