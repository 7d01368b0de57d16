from argparse import ArgumentParser
from pathlib import Path
from typing import Any

import segno
import uvicorn
from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from clubs.models import Club
from eventlog.jobs import JOBS
from eventlog.receipts import forget_old_receipts
from eventlog.triggers import install_triggers
from kerflip_api.demo.evening import play_on, set_the_scene
from kerflip_api.demo.pages import entrance_link
from kerflip_api.management.base import ReadyCommand
from kerflip_api.server.addresses import listen, urls_for
from kerflip_api.storage.second_folder import SecondFolder
from office.pages.signing_in import set_up_link
from web.limits import LARGEST_BODY


class Command(ReadyCommand):
    help = "Migrate, then serve HTTP, WebSockets and background work."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.allow_abbrev = False
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets phones on the same network connect.")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--demo", action="store_true", help="A made-up club with bots. Real data is not opened.")
        parser.add_argument("--backup-to", type=Path, metavar="FOLDER", help="Also back up there, during play.")

    def run(self, **options: Any) -> None:
        if (folder := options["backup_to"]) and not folder.is_dir():
            raise CommandError(f"{folder} is not a folder. Is the stick plugged in?")
        try:
            listener = listen(options["host"], options["port"])
        except (OSError, OverflowError) as error:
            raise CommandError(f"Cannot listen there: {error}. Try another --host or --port.") from None
        if connection.vendor == "sqlite":
            install_triggers()
        forget_old_receipts()
        if options["demo"]:
            settings.DEMO = True
            set_the_scene()
            JOBS.append(play_on)
        self._announce(urls_for(options["host"], listener.getsockname()[1]))
        if folder:
            JOBS.append((second := SecondFolder(folder)).back_up_if_due)
            self.stdout.write(f"Backing up to {second.path}")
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

    def _announce(self, urls: list[str]) -> None:
        others = [] if settings.PUBLIC_URL else urls[1:]
        url = settings.PUBLIC_URL = settings.PUBLIC_URL or urls[0]
        (settings.DATA_DIR / "last-url.txt").write_text(url)
        self.stdout.write(f"KerFlip Referee is at {url}")
        if "//127." in url:
            self.stdout.write("Only this computer can reach it. For phones, add --host 0.0.0.0")
        elif self.stdout.isatty():
            segno.make(url, micro=False).terminal(compact=True)
        if others:
            self.stdout.write(f"If phones cannot reach that, set KERFLIP_URL to another: {', '.join(others)}")
        if settings.DEMO:
            self.stdout.write(f"Open the demo: {url}{entrance_link()}")
        elif not Club.objects.exists():
            self.stdout.write(f"Set up your club with this one-time link: {url}{set_up_link()}")
