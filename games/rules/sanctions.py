"""A decision that was no ruling on a case, and cost a player something: a penalty, an adjustment or a forfeit."""

from functools import lru_cache
from typing import Literal

from msgspec.structs import replace

from eventlog.facts import Entry, event
from games.rules.ending import end_if_due
from games.rules.events import (
    CardsAdjusted,
    GameContinued,
    GameEvent,
    LightningMoved,
    PenaltyGiven,
    PlayerBusted,
    PlayerForfeited,
    ScoreAdjusted,
)
from games.rules.history import fold, log_of
from games.rules.rulebook import IN_ROUND
from games.rules.state import Game, Play
from games.rules.struck import struck_out
from games.rules.turn import Turn

Sanction = Literal["penalty", "adjustment", "forfeit"]


@event("forfeit_lifted")
class ForfeitLifted(GameEvent, frozen=True):
    """The protest `case` succeeded. The player is back in the game, and is placed by their total."""

    seat: int
    case: int


def kind_of_sanction(entry: Entry) -> Sanction | None:
    """A player who leaves of their own accord has nobody's decision to protest."""
    if entry.seq != entry.command or entry.actor.kind == "seat":
        return None
    match entry.event:
        case PenaltyGiven() | PlayerBusted(cause="penalty"):
            return "penalty"
        case ScoreAdjusted() | CardsAdjusted() | LightningMoved():
            return "adjustment"
        case PlayerForfeited():
            return "forfeit"
    return None


@lru_cache(maxsize=4)  # a list of a game's decisions asks about each in turn
def standing_sanctions(game: Game) -> dict[int, Entry]:
    """By `seq`. A penalty that waited for the tiles is also found by the `seq` of the bust that it became."""
    struck = struck_out(game)
    sanctions = {}
    waiting: dict[int, Entry] = {}
    for entry in log_of(game):
        if entry.seq in struck:
            continue
        if kind_of_sanction(entry):
            sanctions[entry.seq] = entry
        match entry.event:
            case PenaltyGiven(seat):
                waiting[seat] = entry
            case PlayerBusted(seat, "penalty") if seat in waiting:
                sanctions[entry.seq] = waiting.pop(seat)
    return sanctions


def points_taken(game: Game, sanction: Entry) -> tuple[int, ...] | None:
    """What undoing it gives each seat. None for a penalty, which is scored again or needs a figure, and for cards."""
    match sanction.event:
        case PlayerForfeited():
            return ()
        case ScoreAdjusted(seat, points):
            return tuple(-points * (each == seat) for each in game.numbers)
    return None


def lift_reversed_forfeits(turn: Turn) -> None:
    """After any command. A player comes back between rounds, and again after a rewind that leaves the forfeit."""
    if not turn.game.reversals or turn.play.phase in IN_ROUND or turn.game.begun or turn.game.voided:
        return
    for reversal in turn.game.reversals:
        for number, seat in enumerate(turn.play.seats, 1):
            if seat.left and seat.forfeit == reversal.ruling:
                _lift(turn, number, reversal.protest)


def _lift(turn: Turn, seat: int, protest: int) -> None:
    turn.emit(ForfeitLifted(seat, protest))
    if turn.play.phase == "revealing" and turn.play.ended == "forfeits":
        turn.emit(GameContinued())
    if turn.play.phase == "drawing":
        end_if_due(turn)


@fold(ForfeitLifted)
def _lifted(play: Play, event: ForfeitLifted, entry: Entry) -> Play:
    return replace(play.with_seat(event.seat, left=0, forfeit=0), drawn=())
