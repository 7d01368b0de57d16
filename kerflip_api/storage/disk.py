"""How much room is left on the disk that holds the data folder."""

import shutil
from pathlib import Path
from typing import Literal

from django.conf import settings
from django.template.defaultfilters import filesizeformat

LOW_BYTES = 200 * 1024 * 1024
_FULL_BYTES = 256 * 1024  # SQLite needs about this much for one more command

DiskState = Literal["ok", "low", "full"]


def free_bytes() -> int:
    return shutil.disk_usage(settings.DATA_DIR).free


def is_on_the_datas_disk(path: Path) -> bool:
    try:
        return bool(path.stat().st_dev == settings.DATA_DIR.stat().st_dev)
    except OSError:
        return False


def disk_state() -> DiskState:
    free = free_bytes()
    if free < _FULL_BYTES:
        return "full"
    return "low" if free < LOW_BYTES else "ok"


def has_room_to_restore(backup_bytes: int) -> bool:
    """For the upload and Django's copy of it. If the database then fills the disk, the restore is undone."""
    return free_bytes() > 3 * backup_bytes


def disk_warning(folder: str = "") -> str:
    """Empty while there is room."""
    disk = f"The disk that holds {folder or settings.DATA_DIR}"
    match disk_state():
        case "full":
            return f"{disk} is full, so nothing can be saved. Delete some other files there."
        case "low":
            return f"{disk} has only {filesizeformat(free_bytes())} free. Delete some other files before it is full."
    return ""
