"""Standard output and error that never wait.

A terminal that is paused, by Ctrl-S or by selecting text on Windows, would hold up whichever thread next wrote to it.
"""

import atexit
import io
import sys
import threading
from collections import deque
from contextlib import suppress
from typing import Any, TextIO

MOST_WAITING_BYTES = 1024 * 1024
_LAST_WORDS_SECONDS = 2


class _Backlog:
    """One thread writes for both streams, which keeps their order. Past the limit, the oldest output is dropped."""

    def __init__(self) -> None:
        self._waiting = deque[tuple[io.RawIOBase, bytes]]()
        self._size = 0
        self._is_writing = False
        self._changed = threading.Condition()
        threading.Thread(target=self._write_for_ever, name="terminal", daemon=True).start()

    def add(self, file: io.RawIOBase, data: bytes) -> None:
        with self._changed:
            while self._waiting and self._size + len(data) > MOST_WAITING_BYTES:
                self._take()
            self._waiting.append((file, data))
            self._size += len(data)
            self._changed.notify_all()

    def _take(self) -> tuple[io.RawIOBase, bytes]:
        file, data = self._waiting.popleft()
        self._size -= len(data)
        return file, data

    def _write_for_ever(self) -> None:
        while True:
            with self._changed:
                self._is_writing = False
                self._changed.notify_all()
                self._changed.wait_for(lambda: self._waiting)
                file, data = self._take()
                self._is_writing = True
            with suppress(OSError, ValueError):  # the terminal has been closed
                while data and (written := file.write(data)):
                    data = data[written:]

    def finish(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self._waiting and not self._is_writing, _LAST_WORDS_SECONDS)


class _QueuedFile(io.RawIOBase):
    def __init__(self, file: io.RawIOBase, backlog: _Backlog) -> None:
        self._file = file
        self._backlog = backlog

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return self._file.isatty()

    def fileno(self) -> int:
        return self._file.fileno()

    def write(self, data: Any) -> int:
        self._backlog.add(self._file, bytes(data))
        return len(data)


def _queued(stream: TextIO, backlog: _Backlog) -> TextIO:
    """It writes beneath the stream's buffer, whose lock Python must be able to take when it exits."""
    if not isinstance(stream, io.TextIOWrapper):
        return stream
    file: Any = getattr(stream.buffer, "raw", stream.buffer)
    queued: Any = _QueuedFile(file, backlog)
    return io.TextIOWrapper(queued, stream.encoding, stream.errors, write_through=True)


def never_wait_for_the_terminal() -> None:
    """Call it before anything, such as a log handler, keeps hold of the streams."""
    backlog = _Backlog()
    sys.stdout = _queued(sys.stdout, backlog)
    sys.stderr = _queued(sys.stderr, backlog)
    atexit.register(backlog.finish)
