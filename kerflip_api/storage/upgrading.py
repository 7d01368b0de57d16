"""Bringing the database to this program's version, in one transaction."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from kerflip_api.storage.backups import back_up
from kerflip_api.storage.kept import new_backup_path
from kerflip_api.storage.keys import check_keys, own_keys, stored_fingerprint, tie_to_database
from kerflip_api.storage.versions import Version, holds_a_club, refuse_newer, stored_version

_MIGRATION_LOCK = -1  # every club's lock is its id
_RETRY_SECONDS = 0.1


@contextmanager
def alone() -> Iterator[None]:
    """Several processes may start on one database at once. Either lock goes when its process does.

    On PostgreSQL a transaction on a second connection holds it, since behind a pooler a session is not ours to keep.
    """
    if connection.vendor != "postgresql":
        with FileLock(settings.DATA_DIR / "upgrade.lock"):
            yield
        return
    with closing(connection.copy()) as holder, holder.cursor() as cursor:
        holder.set_autocommit(False)
        while not cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [_MIGRATION_LOCK]).fetchone()[0]:
            holder.rollback()  # so that those who wait leave a pooler's connections to the one who works
            time.sleep(_RETRY_SECONDS)
        try:
            yield
        finally:
            holder.rollback()


def migrate(version: Version | None = None) -> None:
    """To that version, or this program's. SQLite's constraint checks must be disabled before the transaction begins."""

    def settle(step: str, *details: object) -> None:
        if step == "apply_start" and connection.vendor == "postgresql":  # it alters no table that has checks pending
            connection.check_constraints()

    executor = MigrationExecutor(connection, settle)
    executor.migrate(list(dict(sorted(version)).items()) if version else executor.loader.graph.leaf_nodes())
    if not version:
        call_command("migrate", verbosity=0, interactive=False)  # for what apps do afterwards, such as the triggers


def _is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def upgrade(adopts_keys: bool = False) -> Path | None:
    """Migrate if need be. Returns the backup that was taken first, if there was anything to back up."""
    with alone():
        refuse_newer(stored_version(), "The database")
        if not adopts_keys:
            check_keys()
        backup = None
        if _is_behind():
            if holds_a_club():
                backup = new_backup_path("before-upgrade")
                back_up(backup)
            with connection.constraint_checks_disabled(), transaction.atomic():
                migrate()
        if stored_fingerprint() != own_keys().fingerprint:
            with transaction.atomic():
                tie_to_database(own_keys())
        return backup
