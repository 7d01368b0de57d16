from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from kerflip_api.celery import WORKER_OPTIONS, app
from kerflip_api.management.base import ReadyCommand
from kerflip_api.server import health  # noqa: F401 - it registers its task
from kerflip_api.server.relay import relaying


class Command(ReadyCommand):
    help = "Run a Celery worker, for servers that share a Redis."

    def run(self, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("A separate worker needs REDIS_URL. Without it, `serve` runs its own.")
        connection.close()
        with relaying():
            app.Worker(quiet=True, redirect_stdouts=False, **WORKER_OPTIONS).start()
