"""Letting the tables' commands go first.

A command lets go of the interpreter dozens of times, and each time a busy thread keeps it for a whole slice.
So other work stands aside where it can, and slices are short while it runs.
"""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection
from django.template import Origin, Template
from django.template.loaders import cached

PATIENCE_SECONDS = 0.5  # for one piece of work, so that endless commands starve nobody
MOMENT_SECONDS = 0.1  # the same, for work that a clock or a watcher is waiting for
_USUAL_SLICE = sys.getswitchinterval()
_SHORT_SLICE = 0.0005

NO_COMMANDS = threading.Event()  # set while this process has none waiting or running
NO_COMMANDS.set()


class _Courtesy(threading.local):
    idle: threading.Event | None = None
    patience = 0.0


_courtesy = _Courtesy()
_at_work: set[int] = set()
_changing_slices = threading.Lock()


@contextmanager
def _short_slices() -> Iterator[None]:
    with _changing_slices:
        _at_work.add(threading.get_ident())
        sys.setswitchinterval(_SHORT_SLICE)
    try:
        yield
    finally:
        with _changing_slices:
            _at_work.remove(threading.get_ident())
            if not _at_work:
                sys.setswitchinterval(_USUAL_SLICE)


def stand_aside() -> None:
    """A transaction may hold the lock that a command needs, so it never waits."""
    idle = _courtesy.idle
    if idle is None or idle.is_set() or _courtesy.patience <= 0 or connection.in_atomic_block:
        return
    started = time.monotonic()
    idle.wait(_courtesy.patience)
    _courtesy.patience -= time.monotonic() - started


def _before_query(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
    if sql.startswith("SELECT"):
        stand_aside()
    return execute(sql, *rest)


class TemplateLoader(cached.Loader):
    def get_template(self, template_name: str, skip: list[Origin] | None = None) -> Template:
        stand_aside()
        return super().get_template(template_name, skip)


def giving_way(idle: threading.Event, work: Callable[[], None], patience: float | None = None) -> None:
    """Do the work, waiting for `idle` first, and before each query and each template."""
    _courtesy.idle = idle
    _courtesy.patience = patience or PATIENCE_SECONDS
    stand_aside()
    with _short_slices(), connection.execute_wrapper(_before_query):
        work()
