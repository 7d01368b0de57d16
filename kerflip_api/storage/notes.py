"""Notes in the data folder: the last backup, and how much of the log is on another disk."""

from contextlib import suppress
from datetime import datetime

import msgspec
from django.conf import settings

from clubs.models import Club
from eventlog.store import latest_position, now

_LAST = "last-backup.json"
_ELSEWHERE = "on-another-disk.txt"


class LastBackup(msgspec.Struct):
    """`where` is a file on the server, or says that it was automatic or downloaded."""

    at: datetime
    where: str


def log_position() -> int:
    """Of the first club, since only a server's one club is told of its backups. Read it before taking one."""
    return latest_position(Club.objects.order_by("pk").values_list("pk", flat=True)[0])


def note_backup(where: str, position: int, elsewhere: bool) -> None:
    with suppress(OSError):  # the disk may be full
        (settings.DATA_DIR / _LAST).write_bytes(msgspec.json.encode(LastBackup(now(), where)))
        if elsewhere:
            (settings.DATA_DIR / _ELSEWHERE).write_text(str(position))


def last_backup() -> LastBackup | None:
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode((settings.DATA_DIR / _LAST).read_bytes(), type=LastBackup)
    return None


def position_elsewhere() -> int:
    with suppress(OSError, ValueError):
        return int((settings.DATA_DIR / _ELSEWHERE).read_text())
    return 0


def forget_position_elsewhere() -> None:
    """A restore gives the same positions to other events."""
    (settings.DATA_DIR / _ELSEWHERE).unlink(missing_ok=True)
