import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from clubs.sentences import moment
from kerflip_api.management.base import ReadyCommand, server_url
from kerflip_api.storage.claims import sole_use
from kerflip_api.storage.restoring import restore
from kerflip_api.upkeep.confirming import confirmation_link


class Command(ReadyCommand):
    help = "Load a backup into a SQLite or PostgreSQL database, with its keys. Stop the server first."
    upgrades = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="Over a club that is there, which is backed up.")

    def run(self, **options: Any) -> None:
        try:
            with sole_use(f"a restore (process {os.getpid()})"):
                restored = restore(options["file"], str(options["file"]), options["replace"])
        except OSError as error:
            raise CommandError(f"{options['file']} cannot be restored: {error.strerror}.") from None
        self.stdout.write(f"Restored the backup of {moment(restored.taken_at)}.")
        if restored.replaced:
            self.stdout.write(f"What it replaced is in {restored.replaced}")
        if link := confirmation_link():
            self.stdout.write("Tables can play. Staff, API tokens and webhooks are on hold until you confirm them.")
            self.stdout.write(f"Run `confirmaccess`, or start the server and open {server_url()}{link}")
