from typing import Any

from eventlog import streams
from kerflip_api.management.base import ReadyCommand, events_bar


class Command(ReadyCommand):
    help = "Recompute every projection from the log."

    def run(self, **options: Any) -> None:
        with events_bar() as bar:
            for club in streams.clubs():
                streams.rebuild_club(club, bar.update)
        self.stdout.write(f"Rebuilt every projection from {bar.total:,} events.")
