"""Copying SQLite's write-ahead log into the database, while no connection can write.

Before 3.51.3, a checkpoint that starts while another connection's commit resets the log can lose that commit
(sqlite.org/wal.html#walresetbug). So the settings turn automatic checkpoints off, since they run after the write lock
is let go. Here one connection holds that lock, which keeps out every thread and process, and a second checkpoints.
The modes FULL and TRUNCATE are no way round: when they cannot get the lock, they go on without it.
The checkpoint that SQLite makes as the last connection closes has the database to itself.
"""

import sqlite3
import time
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.db import connection

from eventlog.store import writing

_EMPTY_BYTES = 8 * 1024  # room for the one page that restarts the log, and not for two
_NO_CLUB = 0
_TRIES = 10
_PAUSE_SECONDS = 0.02


def _log_size() -> int:
    try:
        return Path(f"{connection.settings_dict['NAME']}-wal").stat().st_size
    except OSError:
        return 0


def _checkpoint() -> bool:
    """False if a reader still needs part of the log."""
    with writing(_NO_CLUB), closing(sqlite3.connect(connection.settings_dict["NAME"])) as second:
        second.execute("PRAGMA synchronous=FULL")
        second.execute("PRAGMA checkpoint_fullfsync=ON")
        is_busy, pages, copied = second.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
    return not is_busy and copied == pages


def _restart_log(kept_bytes: int) -> None:
    """The first write after a whole checkpoint starts the log again, and cuts its file down to size."""
    with connection.cursor() as cursor:
        [usual_limit] = cursor.execute("PRAGMA journal_size_limit").fetchone()
        cursor.execute(f"PRAGMA journal_size_limit={kept_bytes}")
        try:
            with writing(_NO_CLUB):
                [version] = cursor.execute("PRAGMA user_version").fetchone()
                cursor.execute(f"PRAGMA user_version={version}")
        finally:
            cursor.execute(f"PRAGMA journal_size_limit={usual_limit}")


def _shrink_log(to_bytes: int, kept_bytes: int) -> None:
    """A long reader, such as a backup, is not waited for."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        return
    for _ in range(_TRIES):
        if _log_size() <= to_bytes:
            return
        if _checkpoint():
            _restart_log(kept_bytes)
        if _log_size() > to_bytes:
            time.sleep(_PAUSE_SECONDS)


def checkpoint_if_due() -> None:
    _shrink_log(settings.WAL_BYTES, kept_bytes=settings.WAL_BYTES)


def empty_write_ahead_log() -> None:
    """The log holds old pages, with whatever has since been erased from them, until they are written over."""
    _shrink_log(_EMPTY_BYTES, kept_bytes=0)
