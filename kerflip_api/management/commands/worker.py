from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from kerflip_api.celery import WORKER_OPTIONS, app


class Command(BaseCommand):
    help = "Run a Celery worker, for servers that share a Redis."

    def handle(self, *arguments: Any, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("A separate worker needs REDIS_URL. Without it, `serve` runs its own.")
        app.Worker(quiet=True, redirect_stdouts=False, **WORKER_OPTIONS).start()
