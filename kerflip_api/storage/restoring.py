"""Putting a backup in the database's place, in one transaction."""

from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, Any
from zipfile import BadZipFile, ZipFile

import msgspec
from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.exceptions import NodeNotFoundError
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import JSONField, Model

from clubs.models import Club
from clubs.restoring import RESTORED_TOPIC
from eventlog import news
from eventlog.refusals import BadValue, NotNow
from eventlog.store import writing
from kerflip_api.storage.archives import FORMAT, UNREADABLE, Manifest, batches_of, read_manifest, unpacked_bytes
from kerflip_api.storage.backups import back_up
from kerflip_api.storage.disk import free_bytes
from kerflip_api.storage.endings import Endings, carry_over, read_endings
from kerflip_api.storage.kept import new_backup_path
from kerflip_api.storage.keys import changing_keys, tie_to_database, trying_keys
from kerflip_api.storage.notes import forget_position_elsewhere
from kerflip_api.storage.upgrading import alone, migrate, upgrade
from kerflip_api.storage.versions import holds_a_club, models_at, refuse_newer, stored_version


@dataclass(frozen=True)
class Restored:
    """`replaced` is the backup of what was there before."""

    taken_at: str
    replaced: Path | None


def _load(model: type[Model], columns: list[str], archive: ZipFile) -> None:
    fields: dict[str, Any] = {field.attname: field for field in model._meta.concrete_fields}

    def read(column: str, value: object) -> object:
        return value if value is None or isinstance(fields[column], JSONField) else fields[column].to_python(value)

    for lines in batches_of(archive, model._meta.label_lower):
        rows = (zip(columns, msgspec.json.decode(line), strict=True) for line in lines)
        model._default_manager.bulk_create(
            model(**{column: read(column, value) for column, value in row}) for row in rows
        )


def _load_all(archive: ZipFile, manifest: Manifest) -> None:
    models = models_at(manifest.migrations)
    try:
        for model in models:
            _load(model, manifest.tables[model._meta.label_lower], archive)
        connection.check_constraints()
    except (TypeError, ValueError, OverflowError, ValidationError, IntegrityError, DataError):
        raise BadZipFile("its rows do not fit their tables") from None
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _drop_tables() -> None:
    present = stored_version()
    with connection.schema_editor() as editor:
        for model in models_at(present):
            if not model._meta.auto_created:
                editor.delete_model(model)
        for app, name in present:
            MigrationRecorder(connection).record_unapplied(app, name)


def _check_restorable(archive: ZipFile, manifest: Manifest) -> None:
    if manifest.format > FORMAT:
        raise BadValue("newer_data", "That backup was written by a newer KerFlip Referee. Upgrade this one.")
    refuse_newer(manifest.migrations, "That backup")
    refuse_newer(stored_version(), "The database")
    if not manifest.migrations or not archive.getinfo("clubs.club.jsonl").file_size:
        raise BadValue("not_a_backup", "That backup holds no club. It was taken in an empty data folder.")
    if connection.vendor == "sqlite" and free_bytes() < 3 * unpacked_bytes(archive):
        raise NotNow("disk_full", "The server's disk has too little room for that backup. Delete some other files.")


def _keep_what_is_there() -> Path:
    """The clubs' locks last as long as the transaction, so nothing is written after this backup."""
    path = new_backup_path("before-restore")
    with ExitStack() as locks:
        for club in Club.objects.order_by("pk"):
            locks.enter_context(writing(club.pk))
        back_up(path)
    return path


def _replace_tables(archive: ZipFile, manifest: Manifest, endings: Endings) -> None:
    _drop_tables()
    migrate(manifest.migrations)
    _load_all(archive, manifest)
    transaction.on_commit(partial(news.announce, RESTORED_TOPIC, payload=True))  # ahead of any other news
    with trying_keys(manifest.keys):
        migrate()
        for club in Club.objects.order_by("pk"):
            carry_over(club, endings, manifest.at)
    tie_to_database(manifest.keys)
    forget_position_elsewhere()


def _restore(archive: ZipFile, replaces: bool) -> Restored:
    manifest = read_manifest(archive)
    _check_restorable(archive, manifest)
    if replaces and holds_a_club():
        upgrade()
    with alone(), changing_keys(manifest.keys), connection.constraint_checks_disabled(), writing(club=0):
        if not holds_a_club():
            _replace_tables(archive, manifest, Endings({}, []))
            return Restored(manifest.at, None)
        if not replaces:
            raise NotNow("not_empty", "This database already holds a club. Add --replace, which keeps it as a backup.")
        replaced = _keep_what_is_there()
        try:
            _replace_tables(archive, manifest, read_endings())
        except Exception:
            replaced.unlink()  # so that damaged files push no real one out of the rotation
            raise
        return Restored(manifest.at, replaced)


def restore(file: Path | IO[bytes], name: str, replaces: bool = False) -> Restored:
    """Load a backup at its own version, migrate it, and carry over what has ended since: all of that, or nothing."""
    try:
        with ZipFile(file) as archive:
            return _restore(archive, replaces)
    except (*UNREADABLE, NodeNotFoundError) as error:
        raise BadValue("not_a_backup", f"{name} is damaged, or is no backup: {error}") from None
