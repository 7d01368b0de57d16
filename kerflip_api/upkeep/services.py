"""Taking and restoring a backup through a running server."""

from tempfile import SpooledTemporaryFile
from typing import IO

from django.conf import settings
from django.http import FileResponse

from clubs.audit import record
from clubs.callers import Caller
from clubs.events import BackupDownloaded
from clubs.models import Club
from eventlog.refusals import NotNow
from eventlog.store import now
from kerflip_api.server.background import jobs_paused
from kerflip_api.storage.backups import note_backup, write_backup
from kerflip_api.storage.disk import disk_state
from kerflip_api.storage.restoring import restore
from kerflip_api.upkeep.permissions import check_may_back_up

_IN_MEMORY = 256 * 1024 * 1024  # so that a full disk is no obstacle


def download_backup(caller: Caller) -> FileResponse:
    check_may_back_up()
    if disk_state() != "full":  # when a backup matters more than its record
        record(caller.club, caller.actor, BackupDownloaded())
    file = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115 - the response closes it
    write_backup(file)
    file.seek(0)
    note_backup("downloaded by a director")
    name = f"kerflip-{now():%Y%m%d-%H%M%S}.zip"
    headers = {"Cache-Control": "no-store"}
    return FileResponse(file, as_attachment=True, filename=name, content_type="application/zip", headers=headers)


def restore_while_serving(file: IO[bytes], name: str) -> str:
    """Returns when the backup was taken."""
    if settings.REDIS_URL:
        raise NotNow("several_processes", "The other processes would keep their old keys. Use `kerflip restore`.")
    with jobs_paused():  # which also waits for any other restore
        if Club.objects.exists():
            raise NotNow("not_empty", "The club is here already: an earlier try has finished. Sign in instead.")
        return restore(file, name)
