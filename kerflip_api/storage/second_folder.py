"""Backing up to a second folder during play, so that another laptop can take over the evening."""

import logging
import os
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import ClassVar

from django.conf import settings
from django.db.models import Max

from eventlog.models import StoredEvent
from eventlog.store import now

logger = logging.getLogger(__name__)

EVERY_SECONDS = 15


def _mount_point(folder: Path) -> Path:
    return next(each for each in (folder, *folder.parents) if os.path.ismount(each) or each == each.parent)


class SecondFolder:
    """Each start of the server has a file of its own, so a spare laptop cannot overwrite the one that it needs."""

    in_use: ClassVar["SecondFolder | None"] = None

    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.path = self.folder / f"kerflip-{now():%Y%m%d-%H%M%S}.zip"
        self.fault = ""  # why the last try failed
        self._mount_point = _mount_point(self.folder)
        self._saved: int | None = None
        self._next = 0.0
        self._writing = threading.Lock()

    @property
    def shares_the_datas_disk(self) -> bool:
        try:
            return self.folder.stat().st_dev == settings.DATA_DIR.stat().st_dev
        except OSError:
            return False

    def _is_unplugged(self) -> bool:
        """A stick that is pulled out may leave its folder behind, on the laptop's own disk."""
        return not os.path.isdir(self.folder) or _mount_point(self.folder) != self._mount_point  # noqa: PTH112

    def _run_backup(self) -> str:
        """In a process of its own, so that it slows no table. Returns why it failed."""
        done = subprocess.run(
            [sys.executable, "-m", "kerflip_api", "backup", str(self.path)],
            cwd=settings.PACKAGE.parent,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            start_new_session=True,  # Ctrl-C is for the server
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        if not done.returncode:
            return ""
        lines = done.stderr.strip().splitlines() or ["It was stopped."]
        return lines[-1].removeprefix("CommandError: ")

    def back_up(self) -> None:
        with self._writing:
            if self._is_unplugged():
                fault = f"The disk that held {self.folder} is gone. Is the stick plugged in?"
            else:
                fault = self._run_backup()
            if fault and fault != self.fault:
                logger.error("The backup to %s failed: %s", self.path, fault)
            self.fault = fault

    def back_up_if_due(self) -> None:
        """A large club is backed up less often."""
        if self._is_unplugged():
            self._next = 0
            return self.back_up()
        started = time.monotonic()
        if started < self._next:
            return None
        latest = StoredEvent.objects.aggregate(last=Max("pk"))["last"]
        if latest != self._saved or self.fault:
            self.back_up()
            self._saved = latest
            self._next = started + max(EVERY_SECONDS, 5 * (time.monotonic() - started))
        return None
