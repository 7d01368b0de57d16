"""Waking the sockets and long polls of this process. News carries no content: a watcher reads the log."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

_listeners: dict[str, set["Listener"]] = {}
_loop: asyncio.AbstractEventLoop | None = None

# Each is called with the topics of all news from this process, on the thread that committed it.
relays: list[Callable[[tuple[str, ...]], None]] = []


def club_topic(club: int) -> str:
    """Anything at all that happens in the club."""
    return f"club:{club}"


def access_topic(club: int) -> str:
    """A token, link or person of the club has lost some access."""
    return f"access:{club}"


class Listener:
    """News that arrives while nobody waits is kept, and several pieces merge into one."""

    def __init__(self) -> None:
        self._woken = asyncio.Event()
        self._topics: set[str] = set()

    def wake(self, topic: str) -> None:
        self._topics.add(topic)
        self._woken.set()

    async def wait(self, seconds: float) -> set[str]:
        """The topics with news, or none once the time is up."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._woken.wait()
        self._woken.clear()
        topics, self._topics = self._topics, set()
        return topics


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


def wake(topics: tuple[str, ...]) -> None:
    """Wake this process's listeners. Call it on the event loop."""
    for topic in topics:
        for listener in _listeners.get(topic, ()):
            listener.wake(topic)


def announce(*topics: str) -> None:
    """Say that there is news, from any thread."""
    if _loop and any(topic in _listeners for topic in topics):
        with suppress(RuntimeError):  # the loop has closed
            _loop.call_soon_threadsafe(wake, topics)
    for relay in relays:
        relay(topics)
