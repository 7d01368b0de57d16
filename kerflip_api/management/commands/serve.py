import os
from argparse import ArgumentParser
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import segno
from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection

from clubs.models import Club
from eventlog.jobs import JOBS, every
from eventlog.triggers import install_triggers
from kerflip_api.demo.evening import play_on, set_the_scene
from kerflip_api.demo.pages import entrance_link
from kerflip_api.management.base import ReadyCommand
from kerflip_api.server.addresses import OwnAddress, listen, use_url
from kerflip_api.server.reloading import is_reloaded, serve_again_on_each_change
from kerflip_api.server.running import serve_until_stopped
from kerflip_api.storage.automatic import automatic_backups
from kerflip_api.storage.claims import name_the_owner, sole_use
from kerflip_api.storage.disk import disk_state, disk_warning
from kerflip_api.storage.second_folder import SecondFolder
from kerflip_api.upkeep.confirming import confirmation_link
from office.pages.signing_in import set_up_link

_ADDRESS_SECONDS = 5


class Command(ReadyCommand):
    help = "Migrate, then serve HTTP, WebSockets and background work."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.allow_abbrev = False
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets phones on the same network connect.")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--demo", action="store_true", help="A made-up club with bots. Real data is not opened.")
        parser.add_argument("--backup-to", type=Path, metavar="FOLDER", help="Also back up there, during play.")
        parser.add_argument("--reload", action="store_true", help="Restart when the code changes, and show tracebacks.")

    def handle(self, *arguments: Any, **options: Any) -> None:
        if options["reload"] and not is_reloaded():
            serve_again_on_each_change()
            return
        if disk_state() == "full":
            raise CommandError(f"{disk_warning()} `backup` can still write to another disk.")
        if (folder := options["backup_to"]) and not folder.is_dir():
            raise CommandError(f"{folder} is not a folder. Is the stick plugged in?")
        with nullcontext() if settings.REDIS_URL else sole_use(f"a server that is starting (process {os.getpid()})"):
            super().handle(*arguments, **options)

    def run(self, **options: Any) -> None:
        try:
            listener = listen(options["host"], options["port"])
        except (OSError, OverflowError) as error:
            raise CommandError(f"Cannot listen there: {error}. Try another --host or --port.") from None
        if connection.vendor == "sqlite":
            install_triggers()
        if options["demo"]:
            settings.DEMO = True
            set_the_scene()
            JOBS.append(play_on)
        self._find_address(options["host"], listener.getsockname()[1])
        self._announce()
        if options["backup_to"]:
            self._start_backups(SecondFolder(options["backup_to"]))
        self.stdout.flush()
        connection.close()
        serve_until_stopped(listener)
        try:
            if SecondFolder.in_use:
                self._finish_backups(SecondFolder.in_use)
        finally:
            self._take_last_automatic_backup()
        self.stdout.write("Stopped.")

    def _find_address(self, host: str, port: int) -> None:
        if settings.PUBLIC_URL:
            use_url(settings.PUBLIC_URL)
        else:
            address = OwnAddress(host, port)
            address.follow()
            JOBS.append(every(_ADDRESS_SECONDS, address.follow))
        name_the_owner(f"the server at {settings.PUBLIC_URL} (process {os.getpid()})")

    def _announce(self) -> None:
        url = settings.PUBLIC_URL
        self.stdout.write(f"KerFlip Referee is at {url}")
        if "//127." in url or "//[::1]" in url:
            self.stdout.write("Only this computer can reach it. For phones, add --host 0.0.0.0")
        elif self.stdout.isatty():
            segno.make(url, micro=False).terminal(compact=True)
        if others := ", ".join(OwnAddress.others):
            self.stdout.write(f"If phones cannot reach that, set KERFLIP_URL to another: {others}")
        if warning := disk_warning():
            self.stdout.write(warning)
        if is_reloaded():
            self.stdout.write("It restarts when the code changes, and shows tracebacks to anyone who can reach it.")
        if settings.DEMO:
            self.stdout.write(f"Open the demo: {url}{entrance_link()}")
        elif not Club.objects.exists():
            self.stdout.write(f"Set up your club with this one-time link: {url}{set_up_link()}")
        elif link := confirmation_link():
            self.stdout.write(f"The club was restored. Confirm who still has access: {url}{link}")

    def _start_backups(self, second: SecondFolder) -> None:
        SecondFolder.in_use = second
        JOBS.append(second.back_up_if_due)
        self.stdout.write(f"Backing up to {second.path}")
        if second.shares_the_datas_disk:
            self.stdout.write("That is on the same disk as the data. Is the stick plugged in?")

    def _take_last_automatic_backup(self) -> None:
        try:
            automatic_backups.back_up_at_the_end()
        except DatabaseError as error:
            self.stderr.write(f"The last automatic backup failed: {error}")

    def _finish_backups(self, second: SecondFolder) -> None:
        self.stdout.write("Taking a last backup. Leave the stick in.")
        second.back_up()
        if second.fault:
            raise CommandError(f"Stopped, but the last backup failed: {second.fault}")
        self.stdout.write(f"The last backup is in {second.path}")
