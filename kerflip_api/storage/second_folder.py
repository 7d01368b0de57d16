"""Backing up to a second folder during play, so that another laptop can take over the evening."""

import logging
import subprocess
import sys
import time
from pathlib import Path

from django.conf import settings
from django.db.models import Max

from eventlog.models import StoredEvent
from eventlog.store import now

logger = logging.getLogger(__name__)

EVERY_SECONDS = 15
fault = ""  # why the last try failed, for the staff's pages


class SecondFolder:
    """Each start of the server has a file of its own, so a spare laptop cannot overwrite the one that it needs."""

    def __init__(self, folder: Path) -> None:
        self.path = folder.resolve() / f"kerflip-{now():%Y%m%d-%H%M%S}.zip"
        self._saved: int | None = None
        self._next = 0.0

    def back_up_if_due(self) -> None:
        """In a process of its own, so that it slows no table. A large club is backed up less often."""
        global fault
        started = time.monotonic()
        if started < self._next or (latest := StoredEvent.objects.aggregate(last=Max("pk"))["last"]) == self._saved:
            return
        program = [sys.executable, "-m", "kerflip_api", "backup", str(self.path)]
        done = subprocess.run(program, capture_output=True, text=True, cwd=settings.PACKAGE.parent, check=False)
        if done.returncode:
            fault = (done.stderr.strip().splitlines() or ["it was stopped"])[-1].removeprefix("CommandError: ")
            logger.error("The backup to %s failed: %s", self.path, fault)
        else:
            fault, self._saved = "", latest
        self._next = started + max(EVERY_SECONDS, 5 * (time.monotonic() - started))
