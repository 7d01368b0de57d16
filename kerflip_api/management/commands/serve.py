from argparse import ArgumentParser
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from clubs.limits import LARGEST_BODY
from eventlog.receipts import forget_old_receipts
from eventlog.triggers import install_triggers
from kerflip_api.addresses import listen, urls_for
from kerflip_api.management.base import ReadyCommand


class Command(ReadyCommand):
    help = "Migrate, then serve HTTP, WebSockets and background work."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.allow_abbrev = False
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets phones on the same network connect.")
        parser.add_argument("--port", type=int, default=8000)

    def run(self, **options: Any) -> None:
        install_triggers()
        forget_old_receipts()
        try:
            listener = listen(options["host"], options["port"])
        except (OSError, OverflowError) as error:
            raise CommandError(f"Cannot listen there: {error}. Try another --host or --port.") from None
        urls = urls_for(options["host"], listener.getsockname()[1])
        settings.PUBLIC_URL = settings.PUBLIC_URL or urls[0]
        (settings.DATA_DIR / "last-url.txt").write_text(settings.PUBLIC_URL)
        self.stdout.write(f"KerFlip Referee is at {settings.PUBLIC_URL}")
        self.stdout.flush()
        connection.close()
        config = uvicorn.Config(
            "kerflip_api.asgi:application",
            lifespan="on",
            log_config=None,
            access_log=False,
            server_header=False,
            ws="websockets-sansio",
            ws_max_size=LARGEST_BODY,
            ws_per_message_deflate=False,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=2,
        )
        try:
            uvicorn.Server(config).run([listener])
        except KeyboardInterrupt:
            self.stdout.write("Stopped.")
