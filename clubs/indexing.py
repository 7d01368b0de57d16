"""The job that keeps each club's search index close behind its log, and fills it after an upgrade or a restore."""

import time

from clubs.models import Club
from eventlog.indexing import is_behind, take_step

INDEXING_SECONDS = 3
_WORK_SECONDS = 2


def index_new_events() -> None:
    """It leaves the club's lock free for as long as each step held it."""
    until = time.monotonic() + _WORK_SECONDS
    for club in list(Club.objects.values_list("pk", flat=True)):
        started = time.monotonic()
        while is_behind(club) and take_step(club) and started < until:
            time.sleep(time.monotonic() - started)
            started = time.monotonic()
