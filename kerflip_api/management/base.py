"""What the program's own commands share."""

from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from eventlog.refusals import Refusal
from kerflip_api.storage.upgrading import upgrade


def server_url() -> str:
    """Where the server was last seen, for a link that a command prints."""
    last = settings.DATA_DIR / "last-url.txt"
    return settings.PUBLIC_URL or (last.read_text() if last.exists() else "http://127.0.0.1:8000")


class ReadyCommand(BaseCommand):
    """Works on a new data folder, and reports a refusal as one line."""

    requires_system_checks = []
    upgrades = True

    def run(self, **options: Any) -> None:
        raise NotImplementedError

    def handle(self, *arguments: Any, **options: Any) -> None:
        try:
            if self.upgrades and (backup := upgrade()):
                self.stderr.write(f"The database was upgraded. {backup} holds it as it was.")
            self.run(**options)
        except Refusal as refusal:
            raise CommandError(refusal.detail) from None
        except DatabaseError as error:
            raise CommandError(f"The database failed: {error}") from None


class PersonCommand(ReadyCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--club", required=True, metavar="SLUG")
