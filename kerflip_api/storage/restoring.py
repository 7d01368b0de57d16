"""Loading a backup into an empty database."""

from itertools import islice
from pathlib import Path
from typing import IO, Any
from zipfile import ZipFile

import msgspec
from django.conf import settings
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import JSONField, Model

from clubs.models import Club
from clubs.restoring import note_restore
from eventlog.refusals import BadValue, NotNow
from kerflip_api.data_folder import replace_key
from kerflip_api.storage.backups import BATCH, FORMAT, UNREADABLE, Manifest
from kerflip_api.storage.versions import Version, models_at, refuse_newer, stored_version


def _load(model: type[Model], columns: list[str], member: IO[bytes]) -> None:
    fields: dict[str, Any] = {field.attname: field for field in model._meta.concrete_fields}

    def read(column: str, value: object) -> object:
        return value if value is None or isinstance(fields[column], JSONField) else fields[column].to_python(value)

    while lines := list(islice(member, BATCH)):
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


def _check_restorable(manifest: Manifest) -> None:
    if manifest.format > FORMAT:
        raise BadValue("newer_data", "That backup was written by a newer KerFlip Referee. Upgrade this one.")
    refuse_newer(manifest.migrations, "That backup")
    present = stored_version()
    refuse_newer(present, "The database")
    if any(model._default_manager.exists() for model in models_at(present) if model._meta.model_name == "club"):
        raise NotNow("not_empty", "This database already holds a club. Restore into a new data folder or database.")


def _load_all(archive: ZipFile, manifest: Manifest) -> None:
    models = models_at(manifest.migrations)
    keys = {name: manifest.keys[name] for name in ("secret.key", "signing.key")}
    with transaction.atomic(), connection.cursor() as cursor:
        for model in models:
            with archive.open(f"{model._meta.label_lower}.jsonl") as member:
                _load(model, manifest.tables[model._meta.label_lower], member)
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
        for name, key in keys.items():
            replace_key(settings.DATA_DIR / name, key)
    settings.SECRET_KEY = keys["secret.key"]
    settings.SIGNING_KEY = keys["signing.key"]


def _restore(archive: ZipFile) -> str:
    manifest = msgspec.json.decode(archive.read("manifest.json"), type=Manifest)
    _check_restorable(manifest)
    try:
        _migrate_to(manifest.migrations)
        _load_all(archive, manifest)
    finally:
        call_command("migrate", verbosity=0, interactive=False)
    for club in Club.objects.values_list("pk", flat=True):
        note_restore(club, manifest.at)
    return manifest.at


def restore(file: Path | IO[bytes], name: str) -> str:
    """Load a backup at its own version, all or nothing, and then migrate it. Returns when it was taken."""
    try:
        with ZipFile(file) as archive:
            return _restore(archive)
    except UNREADABLE as error:
        raise BadValue("not_a_backup", f"{name} is damaged, or is no backup: {error}") from None
