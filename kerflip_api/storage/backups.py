"""A backup is a ZIP of the keys and of each table as JSON Lines, so either database can restore it."""

import os
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import msgspec
from django.conf import settings
from django.db import connection

from eventlog.facts import stamp
from eventlog.refusals import BadValue
from eventlog.store import now
from kerflip_api.data_folder import flush_to_disk, put_in_place
from kerflip_api.storage.versions import Version, models_at, stored_version

FORMAT = 1
BATCH = 2000
UNREADABLE = (BadZipFile, KeyError, EOFError, zlib.error, msgspec.DecodeError)


class Manifest(msgspec.Struct):
    """`tables` gives each table's columns, in the order that its rows have them."""

    format: int
    at: str
    migrations: Version
    tables: dict[str, list[str]]
    keys: dict[str, str]


class LastBackup(msgspec.Struct):
    """`where` is a file on the server, or says who downloaded it."""

    at: datetime
    where: str


@contextmanager
def _snapshot() -> Iterator[None]:
    """Read one moment of the database, and hold up no writer."""
    if connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute(
            "BEGIN DEFERRED" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
        )
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def write_backup(file: IO[bytes]) -> None:
    with _snapshot(), ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        version, tables = stored_version(), {}
        for model in models_at(version):
            columns = tables[model._meta.label_lower] = [field.attname for field in model._meta.concrete_fields]
            rows = model._default_manager.order_by("pk").values_list(*columns).iterator(BATCH)
            with archive.open(f"{model._meta.label_lower}.jsonl", "w", force_zip64=True) as member:
                while batch := list(islice(rows, BATCH)):
                    member.write(msgspec.json.Encoder().encode_lines(batch))
        keys = {"secret.key": settings.SECRET_KEY, "signing.key": settings.SIGNING_KEY}
        archive.writestr("manifest.json", msgspec.json.encode(Manifest(FORMAT, stamp(now()), version, tables, keys)))


def _is_backup(path: Path) -> bool:
    try:
        with ZipFile(path) as archive:
            return bool(msgspec.json.decode(archive.read("manifest.json"), type=Manifest))
    except UNREADABLE:
        return False


def back_up(path: Path) -> None:
    """The file is readable only by its owner, and replaces an earlier backup only once it is whole."""
    if path.exists() and path.stat().st_size and not _is_backup(path):
        raise BadValue("not_a_backup", f"{path} exists and is no backup, so it is left alone. Choose another name.")
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=".kerflip-")
    try:
        with os.fdopen(handle, "wb") as file:
            write_backup(file)
            file.flush()
            flush_to_disk(handle)
        put_in_place(Path(draft), path)
    finally:
        Path(draft).unlink(missing_ok=True)


def note_backup(where: str) -> None:
    with suppress(OSError):  # the disk may be full
        (settings.DATA_DIR / "last-backup.json").write_bytes(msgspec.json.encode(LastBackup(now(), where)))


def last_backup() -> LastBackup | None:
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode((settings.DATA_DIR / "last-backup.json").read_bytes(), type=LastBackup)
    return None
