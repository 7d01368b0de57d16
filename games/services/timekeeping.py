"""Whether an online game's clock has run out, or only seems to have because the server was down."""

from datetime import datetime, timedelta
from enum import IntEnum

from eventlog.facts import SERVER
from eventlog.store import writing
from games.models import Heartbeat
from games.rules import Game, World, decide
from games.rules.clocks import deadline
from games.rules.commands import Lapse, RestartClock

OUTAGE = timedelta(seconds=3)


class Pulse(IntEnum):
    """Each kind of clock has a heartbeat of its own, so that one's job cannot hide an outage from the other's."""

    GAMES = 1
    ROUNDS = 2


def last_heartbeat(pulse: Pulse = Pulse.GAMES) -> datetime | None:
    return Heartbeat.objects.filter(pk=pulse).values_list("at", flat=True).first()


def beat(now: datetime, pulse: Pulse = Pulse.GAMES) -> None:
    with writing(club=0):
        Heartbeat(pulse, now).save()


def forget_heartbeat(pulse: Pulse) -> None:
    with writing(club=0):
        Heartbeat.objects.filter(pk=pulse).delete()


def was_down(last_event: datetime, heartbeat: datetime | None, now: datetime) -> bool:
    """Or the computer's clock has jumped, either way."""
    return abs(now - max(last_event, heartbeat or last_event)) > OUTAGE


def keep_time(game: Game, world: World) -> Game:
    """The game after whatever its clock has brought about by now."""
    due = deadline(game) if game.online else None
    if due is None:
        return game
    last_event = game.entries[0].at
    if abs(world.now - last_event) > OUTAGE and was_down(last_event, last_heartbeat(), world.now):
        return decide(game, SERVER, RestartClock(), world)
    return decide(game, SERVER, Lapse(), world) if due.at <= world.now else game
