"""Bringing the database to this program's version."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from eventlog.store import now
from kerflip_api.storage.backups import back_up
from kerflip_api.storage.versions import refuse_newer, stored_version

_MIGRATION_LOCK = -1  # every club's lock is its id


@contextmanager
def _alone() -> Iterator[None]:
    """Several processes may start on one database at once. Either lock goes when its process does."""
    if connection.vendor != "postgresql":
        with FileLock(settings.DATA_DIR / "upgrade.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK])


def upgrade() -> Path | None:
    """Migrate if need be. Returns the backup that was taken first, if there was anything to back up."""
    with _alone():
        version, executor, backup = stored_version(), MigrationExecutor(connection), None
        refuse_newer(version, "The database")
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            if version:
                backup = settings.DATA_DIR / f"before-upgrade-{now():%Y%m%d-%H%M%S}.zip"
                back_up(backup)
            call_command("migrate", verbosity=0, interactive=False)
        return backup
