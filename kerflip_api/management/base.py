"""What the program's own commands share."""

from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from eventlog.refusals import Refusal


def migrate_if_needed() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", verbosity=0, interactive=False)


def server_url() -> str:
    """Where the server was last seen, for a link that a command prints."""
    last = settings.DATA_DIR / "last-url.txt"
    return settings.PUBLIC_URL or (last.read_text() if last.exists() else "http://127.0.0.1:8000")


class ReadyCommand(BaseCommand):
    """Works on a new data folder, and reports a refusal as one line."""

    requires_system_checks = []

    def run(self, **options: Any) -> None:
        raise NotImplementedError

    def handle(self, *arguments: Any, **options: Any) -> None:
        try:
            migrate_if_needed()
            self.run(**options)
        except Refusal as refusal:
            raise CommandError(refusal.detail) from None
        except DatabaseError as error:
            raise CommandError(f"The database failed: {error}") from None
