"""A referee's warning, which costs no points. It is outside play."""

from eventlog.facts import event
from eventlog.texts import FreeText
from games.rules.commands import SeatCommand, Text
from games.rules.events import GameEvent
from games.rules.rulebook import ALWAYS, REFEREE, rule
from games.rules.turn import Turn, reason_given


class Warn(SeatCommand, frozen=True):
    """Warn a player. It costs no points, and shows beside their later cases. Needs the reason."""

    name = "warnings"
    reason: Text = ""


@event("player_warned")
class PlayerWarned(GameEvent, frozen=True):
    seat: int
    reason: FreeText


@rule(Warn, begins_with=[PlayerWarned], table=REFEREE, online=REFEREE, phases=ALWAYS, when_held=True)
def warn(turn: Turn, command: Warn) -> None:
    turn.emit(PlayerWarned(turn.seat(command.seat), reason_given(command.reason, "A warning")))
