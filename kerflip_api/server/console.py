"""Closing the console's window on Windows.

Windows ends the program as soon as its handlers have returned, and after five seconds at the latest.
Python's own handler for signals returns at once.
"""

import ctypes
import sys
import time
from collections.abc import Callable

_CLOSING_EVENTS = (2, 5, 6)  # CTRL_CLOSE_EVENT, CTRL_LOGOFF_EVENT, CTRL_SHUTDOWN_EVENT
_LONGER_THAN_WINDOWS_WAITS = 30

_handlers: list[object] = []  # Windows holds only their addresses


def handle_console_event(event: int, stop: Callable[[], None]) -> bool:
    """It runs on a thread of its own, and stays there while the main thread finishes and exits."""
    if event not in _CLOSING_EVENTS:
        return False
    stop()
    time.sleep(_LONGER_THAN_WINDOWS_WAITS)
    return True


def on_closing_the_console(stop: Callable[[], None]) -> None:
    """The latest handler is asked first, so call this after `signal.signal`."""
    if sys.platform == "win32":
        signature = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)
        handler = signature(lambda event: handle_console_event(event, stop))
        _handlers.append(handler)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
