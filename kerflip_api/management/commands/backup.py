import sqlite3
from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from kerflip_api.management.base import ReadyCommand
from kerflip_api.storage.backups import back_up
from kerflip_api.storage.disk import disk_state, is_on_the_datas_disk
from kerflip_api.storage.kept import backups_folder
from kerflip_api.storage.keys import check_keys
from kerflip_api.storage.notes import log_position, note_backup
from kerflip_api.storage.versions import holds_a_club, refuse_newer, stored_version


class _Alone(sqlite3.Connection):
    """Django's `init_command` is too late for this: on a recent SQLite, an earlier query of its own reads the file."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.execute("PRAGMA locking_mode=EXCLUSIVE")


def _open_even_on_a_full_disk() -> None:
    """The first to open a SQLite database writes an index beside it, unless it keeps every other process out."""
    if connection.vendor != "sqlite" or disk_state() != "full":
        return
    try:
        with closing(sqlite3.connect(connection.settings_dict["NAME"])) as trial:
            trial.execute("SELECT 1 FROM sqlite_master")
    except sqlite3.OperationalError:
        connection.settings_dict["OPTIONS"] |= {"factory": _Alone, "init_command": ""}


class Command(ReadyCommand):
    help = "Write a whole, consistent copy of the data and the keys. The server may be running."
    upgrades = False  # which could need room on a disk that is full

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def run(self, **options: Any) -> None:
        _open_even_on_a_full_disk()
        refuse_newer(stored_version(), "The database")
        if not holds_a_club():
            where = settings.DATA_DIR if connection.vendor == "sqlite" else "that database"
            raise CommandError(f"There is no club in {where}, so nothing was written. Check KERFLIP_DATA_DIR.")
        check_keys()
        position = log_position()
        try:
            back_up(options["file"])
        except OSError as error:
            raise CommandError(f"{options['file']} cannot be written: {error.strerror}.") from None
        file = options["file"].resolve()
        where = "kept on this computer" if file.parent == backups_folder().resolve() else str(file)
        note_backup(where, position, elsewhere=not is_on_the_datas_disk(file))
        self.stdout.write(f"Backed up to {options['file']}. It holds the keys, so keep it safe.")
