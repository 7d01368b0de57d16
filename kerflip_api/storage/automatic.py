"""Backing up into the data folder while anything changes, with no setting."""

import logging
import time
from datetime import timedelta

from django.conf import settings

from clubs.models import Club
from eventlog.store import now
from kerflip_api.storage.backups import back_up_in_own_process, last_event
from kerflip_api.storage.disk import LOW_BYTES, free_bytes
from kerflip_api.storage.kept import Kept, backups_folder, backups_in, delete_old_backups, new_backup_path, own_backups
from kerflip_api.storage.second_folder import SecondFolder

logger = logging.getLogger(__name__)

EVERY = timedelta(minutes=10)
_LOOK_SECONDS = 20


def _is_due(latest: Kept | None) -> bool:
    """The files say when the last was, so that restarts and other processes add none."""
    if latest is None:
        return True
    return latest.manifest.last_event != last_event() and abs(now() - latest.manifest.taken_at) >= EVERY


class AutomaticBackups:
    def __init__(self) -> None:
        self.fault = ""  # why the last try failed
        self._next_look = time.monotonic() + _LOOK_SECONDS
        self._next_deletion = 0.0

    def back_up_if_due(self) -> None:
        if time.monotonic() < self._next_look or settings.DEMO:
            return
        self._next_look = time.monotonic() + _LOOK_SECONDS
        if not Club.objects.exists():
            return
        latest = next((kept for kept in own_backups() if kept.kind == "automatic" and kept.is_this_clubs), None)
        if _is_due(latest):
            self._back_up(latest.path.stat().st_size if latest else 0)
            self._next_deletion = 0
        if time.monotonic() >= self._next_deletion:
            self._next_deletion = time.monotonic() + EVERY.total_seconds()
            delete_old_backups(backups_folder(), own_backups())
            if second := SecondFolder.in_use:
                delete_old_backups(second.folder, backups_in(second.folder))

    def _back_up(self, expected_bytes: int) -> None:
        """It never takes the room that play needs."""
        if free_bytes() - expected_bytes < LOW_BYTES:
            self.fault = "The disk has too little room."
            return
        try:
            fault = back_up_in_own_process(new_backup_path("automatic"))
        except OSError as error:
            fault = f"{backups_folder()} cannot be written: {error.strerror}."
        if fault and fault != self.fault:
            logger.error("The automatic backup failed: %s", fault)
        self.fault = fault


automatic_backups = AutomaticBackups()
