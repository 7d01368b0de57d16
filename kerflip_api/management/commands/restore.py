import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from clubs.models import Club
from clubs.restoring import access_of
from clubs.sentences import counted, listing, moment
from kerflip_api.management.base import ReadyCommand
from kerflip_api.storage.claims import sole_use
from kerflip_api.storage.restoring import restore


class Command(ReadyCommand):
    help = "Load a backup into an empty SQLite or PostgreSQL database, with its keys. Stop the server first."
    upgrades = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def run(self, **options: Any) -> None:
        try:
            with sole_use(f"a restore (process {os.getpid()})"):
                taken = restore(options["file"], str(options["file"]))
        except OSError as error:
            raise CommandError(f"{options['file']} cannot be restored: {error.strerror}.") from None
        self.stdout.write(f"Restored the backup of {moment(taken)}. `verify` checks it, and `serve` starts it.")
        self.stdout.write("All that worked then works again, even if it has since been revoked or removed:")
        for club in Club.objects.order_by("slug"):
            access = access_of(club.pk)
            things = [counted(access.tokens, "API token"), counted(access.cards, "card")]
            things.append(counted(access.webhooks, "webhook"))
            self.stdout.write(f"  {club.slug}: {listing(things)}, and the passwords of {listing(access.people)}")
        self.stdout.write("To replace the tokens and the cards, run `replaceaccess`, or open Club > Server.")
        self.stdout.write("Remove again anyone who was removed since, and erase again any name that was erased.")
