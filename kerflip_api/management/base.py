"""What the program's own commands share."""

from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError
from tqdm import tqdm

from eventlog.models import StoredEvent
from eventlog.refusals import Refusal
from kerflip_api.server.addresses import last_url
from kerflip_api.storage.disk import disk_state, disk_warning
from kerflip_api.storage.upgrading import upgrade


def server_url() -> str:
    """Where the server was last seen, for a link that a command prints."""
    return settings.PUBLIC_URL or last_url() or "http://127.0.0.1:8000"


class ReadyCommand(BaseCommand):
    """Works on a new data folder, and reports a refusal as one line."""

    requires_system_checks = []
    upgrades = True

    def run(self, **options: Any) -> None:
        raise NotImplementedError

    def handle(self, *arguments: Any, **options: Any) -> None:
        if self.upgrades and (backup := upgrade()):
            self.stderr.write(f"The database was upgraded. {backup} holds it as it was.")
        self.run(**options)

    def execute(self, *arguments: Any, **options: Any) -> None:
        try:
            super().execute(*arguments, **options)
        except Refusal as refusal:
            raise CommandError(refusal.detail) from None
        except (DatabaseError, OSError) as error:
            if disk_state() == "full":
                raise CommandError(disk_warning()) from None
            failed = "The database" if isinstance(error, DatabaseError) else "A file"
            raise CommandError(f"{failed} failed: {error}") from None


class PersonCommand(ReadyCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--club", required=True, metavar="SLUG")


def events_bar() -> "tqdm[Any]":
    return tqdm(total=StoredEvent.objects.count(), unit=" events", disable=None, leave=False)
