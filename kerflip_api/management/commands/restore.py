import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from kerflip_api.management.base import ReadyCommand
from kerflip_api.storage.backups import restore
from kerflip_api.storage.claims import sole_use


class Command(ReadyCommand):
    help = "Load a backup into an empty SQLite or PostgreSQL database, with its keys. Stop the server first."
    upgrades = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def run(self, **options: Any) -> None:
        try:
            with sole_use(f"a restore (process {os.getpid()})"):
                taken = restore(options["file"])
        except OSError as error:
            raise CommandError(f"{options['file']} cannot be restored: {error.strerror}.") from None
        self.stdout.write(f"Restored the backup of {taken}. `verify` checks it, and `serve` starts it.")
