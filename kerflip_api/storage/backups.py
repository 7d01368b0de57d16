"""A backup is a ZIP of the keys and of each table as JSON Lines, so either database can restore it."""

import os
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import msgspec
from django.conf import settings
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import JSONField, Model

from eventlog.facts import stamp
from eventlog.refusals import BadValue, NotNow
from eventlog.store import now
from kerflip_api.data_folder import flush_to_disk, put_in_place, replace_key
from kerflip_api.storage.versions import Version, models_at, refuse_newer, stored_version

FORMAT = 1
_BATCH = 2000
_UNREADABLE = (BadZipFile, KeyError, EOFError, zlib.error, msgspec.DecodeError)


class Manifest(msgspec.Struct):
    """`tables` gives each table's columns, in the order that its rows have them."""

    format: int
    at: str
    migrations: Version
    tables: dict[str, list[str]]
    keys: dict[str, str]


@contextmanager
def _snapshot() -> Iterator[None]:
    """Read one moment of the database, and hold up no writer."""
    with connection.cursor() as cursor:
        cursor.execute(
            "BEGIN DEFERRED" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
        )
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _write(file: IO[bytes]) -> None:
    with _snapshot(), ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        version, tables = stored_version(), {}
        for model in models_at(version):
            columns = tables[model._meta.label_lower] = [field.attname for field in model._meta.concrete_fields]
            rows = model._default_manager.order_by("pk").values_list(*columns).iterator(_BATCH)
            with archive.open(f"{model._meta.label_lower}.jsonl", "w", force_zip64=True) as member:
                while batch := list(islice(rows, _BATCH)):
                    member.write(msgspec.json.Encoder().encode_lines(batch))
        keys = {"secret.key": settings.SECRET_KEY, "signing.key": settings.SIGNING_KEY}
        archive.writestr("manifest.json", msgspec.json.encode(Manifest(FORMAT, stamp(now()), version, tables, keys)))


def _is_backup(path: Path) -> bool:
    try:
        with ZipFile(path) as archive:
            return bool(msgspec.json.decode(archive.read("manifest.json"), type=Manifest))
    except _UNREADABLE:
        return False


def back_up(path: Path) -> None:
    """The file is readable only by its owner, and replaces an earlier backup only once it is whole."""
    if path.exists() and path.stat().st_size and not _is_backup(path):
        raise BadValue("not_a_backup", f"{path} exists and is no backup, so it is left alone. Choose another name.")
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=".kerflip-")
    try:
        with os.fdopen(handle, "wb") as file:
            _write(file)
            file.flush()
            flush_to_disk(handle)
        put_in_place(Path(draft), path)
    finally:
        Path(draft).unlink(missing_ok=True)


def _load(model: type[Model], columns: list[str], member: IO[bytes]) -> None:
    fields: dict[str, Any] = {field.attname: field for field in model._meta.concrete_fields}

    def read(column: str, value: object) -> object:
        return value if value is None or isinstance(fields[column], JSONField) else fields[column].to_python(value)

    while lines := list(islice(member, _BATCH)):
        rows = (zip(columns, msgspec.json.decode(line), strict=True) for line in lines)
        model._default_manager.bulk_create(
            model(**{column: read(column, value) for column, value in row}) for row in rows
        )


def _migrate_to(version: Version) -> None:
    """On an empty database, which may be at any version."""
    present = stored_version()
    with connection.schema_editor() as editor:
        for model in models_at(present):
            if not model._meta.auto_created:
                editor.delete_model(model)
        for app, name in present:
            MigrationRecorder(connection).record_unapplied(app, name)
    MigrationExecutor(connection).migrate(list(dict(sorted(version)).items()))


def _restore(archive: ZipFile) -> str:
    manifest = msgspec.json.decode(archive.read("manifest.json"), type=Manifest)
    if manifest.format > FORMAT:
        raise BadValue("newer_data", "That backup was written by a newer KerFlip Referee. Upgrade this one.")
    refuse_newer(manifest.migrations, "That backup")
    present = stored_version()
    refuse_newer(present, "The database")
    if any(model._default_manager.exists() for model in models_at(present) if model._meta.model_name == "club"):
        raise NotNow("not_empty", "This database already holds a club. Restore into a new data folder or database.")
    _migrate_to(manifest.migrations)
    models = models_at(manifest.migrations)
    with transaction.atomic(), connection.cursor() as cursor:
        for model in models:
            with archive.open(f"{model._meta.label_lower}.jsonl") as member:
                _load(model, manifest.tables[model._meta.label_lower], member)
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
        for name in ("secret.key", "signing.key"):
            replace_key(settings.DATA_DIR / name, manifest.keys[name])
    call_command("migrate", verbosity=0, interactive=False)
    return manifest.at


def restore(path: Path) -> str:
    """Load a backup at its own version, all or nothing, and then migrate it. Returns when it was taken."""
    try:
        with ZipFile(path) as archive:
            return _restore(archive)
    except _UNREADABLE as error:
        raise BadValue("not_a_backup", f"{path} is damaged, or is no backup: {error}") from None
