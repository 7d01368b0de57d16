"""Firing online games' deadlines. Firing twice, early or late is harmless, since the log decides."""

import logging
from datetime import datetime, timedelta

from celery import shared_task
from django.db.models import QuerySet

from eventlog import store
from eventlog.facts import SERVER
from eventlog.jobs import hand_over
from eventlog.refusals import Refusal
from games import services
from games.models import GameRow
from games.rules import Game, World, decide
from games.rules.commands import RestartClock
from games.services.timekeeping import beat, last_heartbeat, was_down

logger = logging.getLogger(__name__)

LOOK_AHEAD = timedelta(seconds=1.5)
GIVEN_UP_ON = timedelta(seconds=0.5)  # later than this, Celery has lost the task

_handed_over: set[tuple[str, datetime]] = set()


def _ticking() -> QuerySet[GameRow]:
    return GameRow.objects.filter(mode="online", deadline_at__isnull=False)


def _act(game_id: str) -> None:
    try:
        if row := GameRow.objects.filter(pk=game_id).first():
            services.change(row, lambda game, world: game)
    except Refusal as refusal:  # one game must not stop the others' clocks
        logger.warning("The clock of game %s was refused: %s", game_id, refusal.detail)


@shared_task(name="games.fire_deadline")  # type: ignore[untyped-decorator]
def fire_deadline(game_id: str) -> None:
    _act(game_id)


def fire_due_deadlines() -> None:
    """Give Celery the deadlines that are near, fire those that it lost, and keep the heartbeat."""
    clocks = list(_ticking().values_list("pk", "deadline_at", "updated_at"))
    if not clocks:
        return
    now, heartbeat = store.now(), last_heartbeat()
    for game_id, _, updated_at in clocks:
        if was_down(updated_at, heartbeat, now):
            _act(game_id)  # before the heartbeat, which would hide the outage
    beat(now)
    near = {(game_id, due) for game_id, due, _ in clocks if due and due <= now + LOOK_AHEAD}
    for game_id, due in sorted(near, key=lambda each: each[1]):
        if due <= now - GIVEN_UP_ON:
            _act(game_id)
        elif (game_id, due) not in _handed_over:
            hand_over(fire_deadline, game_id, at=due)
    _handed_over.clear()
    _handed_over.update(near)


def restart_clocks() -> None:
    """For a server that runs alone and is starting: it was down, however briefly."""

    def restart(game: Game, world: World) -> Game:
        return decide(game, SERVER, RestartClock(), world)

    for row in _ticking():
        services.change(row, restart, timed=False)
