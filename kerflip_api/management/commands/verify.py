from typing import Any

from django.core.management import CommandError

from clubs.models import Club
from eventlog import streams
from eventlog.chain import BadEvent
from kerflip_api.management.base import ReadyCommand
from kerflip_api.management.progress import events_bar


class Command(ReadyCommand):
    help = "Check every hash, and play every game again by the rules. Exits 1 naming the first bad event."

    def run(self, **options: Any) -> None:
        clubs = sorted({*streams.clubs(), *Club.objects.values_list("pk", flat=True)})
        try:
            with events_bar() as bar:
                checked = sum(streams.verify_club(club, bar.update) for club in clubs)
        except BadEvent as error:
            raise CommandError(str(error)) from None
        self.stdout.write(f"Verified {checked:,} events: every chain is whole, and every game follows the rules.")
