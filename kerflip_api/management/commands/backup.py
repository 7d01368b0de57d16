from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from kerflip_api.management.base import ReadyCommand
from kerflip_api.storage.backups import back_up


class Command(ReadyCommand):
    help = "Write a whole, consistent copy of the data and the keys. The server may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def run(self, **options: Any) -> None:
        try:
            back_up(options["file"])
        except OSError as error:
            raise CommandError(f"{options['file']} cannot be written: {error.strerror}.") from None
        self.stdout.write(f"Backed up to {options['file']}. It holds the keys, so keep it safe.")
