"""Taking requests one at a time while they are quick.

Python runs one thread at a time, and they change over at every database call. So four busy threads finish four
requests later than one thread would have finished the last, and starve the event loop that sends the frames.
"""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

_SPARE_THREADS = 3


class Lane:
    """One thread, and spare ones for as long as it is held up by something that has taken over `patience` seconds."""

    def __init__(self, name: str, patience: float = 0.1) -> None:
        self._first, self._spare = ThreadPoolExecutor(1, name), ThreadPoolExecutor(_SPARE_THREADS, f"{name}-spare")
        self._patience = patience
        self._busy_since = float("inf")

    async def run(self, work: Callable[[], None]) -> None:
        queued = self._first.submit(self._timed, work)
        done = asyncio.wrap_future(queued)
        while not done.done():
            if time.monotonic() - self._busy_since > self._patience and queued.cancel():  # only if it has not begun
                return await asyncio.wrap_future(self._spare.submit(work))
            await asyncio.wait([done], timeout=self._patience)
        return done.result()

    def _timed(self, work: Callable[[], None]) -> None:
        self._busy_since = time.monotonic()
        try:
            work()
        finally:
            self._busy_since = float("inf")
