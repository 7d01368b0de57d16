"""Working through a backlog of results in the background, between the tables' commands."""

import time

from celery import shared_task

from eventlog.jobs import JOB_SECONDS, hand_over
from eventlog.store import writing
from results.ratings.models import Backlog
from results.ratings.services.rating import take_step
from results.ratings.services.rebuilding import read_unread_clubs

GAMES_PER_STEP = 25  # few, since a table's command waits for the step that holds the lock


@shared_task(name="ratings.catch_up")  # type: ignore[untyped-decorator]
def catch_up(club: int) -> None:
    """It works until the next task is due, and leaves the club's lock free for as long as each step held it."""
    until = time.monotonic() + JOB_SECONDS
    while (started := time.monotonic()) < until:
        with writing(club):
            more = take_step(club, GAMES_PER_STEP)
        if not more:
            return
        time.sleep(time.monotonic() - started)


def queue_backlogs() -> None:
    for club, unread in Backlog.objects.values_list("club", "unread"):
        if unread:  # only after an upgrade that was interrupted
            read_unread_clubs()
        else:
            hand_over(catch_up, club)
