"""Whether an online game's clock has run out, or only seems to have because the server was down."""

from datetime import datetime, timedelta

from eventlog.facts import SERVER
from eventlog.store import writing
from games.models import Heartbeat
from games.rules import Game, World, decide
from games.rules.clocks import deadline
from games.rules.commands import Lapse, RestartClock

OUTAGE = timedelta(seconds=3)


def last_heartbeat() -> datetime | None:
    return Heartbeat.objects.values_list("at", flat=True).first()


def beat(now: datetime) -> None:
    with writing(club=0):
        if not Heartbeat.objects.update(at=now):
            Heartbeat.objects.create(pk=1, at=now)


def was_down(last_event: datetime, heartbeat: datetime | None, now: datetime) -> bool:
    return now - max(last_event, heartbeat or last_event) > OUTAGE


def keep_time(game: Game, world: World) -> Game:
    """The game after whatever its clock has brought about by now."""
    due = deadline(game) if game.online else None
    if due is None:
        return game
    last_event = game.entries[0].at
    if world.now - last_event > OUTAGE and was_down(last_event, last_heartbeat(), world.now):
        return decide(game, SERVER, RestartClock(), world)
    return decide(game, SERVER, Lapse(), world) if due.at <= world.now else game
