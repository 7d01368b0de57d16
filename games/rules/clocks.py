"""The one clock that runs, and what happens online when it runs out. A table's timer is only shown."""

from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from eventlog.refusals import NotNow
from games.rules.appeals import settle_appeal
from games.rules.busts import bust
from games.rules.calls import start_timer_for_all
from games.rules.challenges import settle_by_list
from games.rules.commands import Lapse, RestartClock
from games.rules.draws import draw_for, drop_dealt_tiles
from games.rules.ending import finish_online
from games.rules.events import (
    CardsRevealed,
    CaseSettled,
    ClockRestarted,
    GameFinished,
    GameRewound,
    PlayerBusted,
    PlayerForfeited,
    TilesDrawn,
    TilesDropped,
    TimerStarted,
    WordScored,
)
from games.rules.rulebook import (
    SERVER,
    UNFINISHED,
    rule,
)
from games.rules.scoring import clean_up_if_done, score_word
from games.rules.state import Game
from games.rules.turn import Turn

ClockKind = Literal["idle", "drop", "timer", "challenge", "case", "appeal"]


class Clock(NamedTuple):
    kind: ClockKind
    seconds: int
    subject: object = None  # what it is timing: a new subject is a new clock


class Deadline(NamedTuple):
    kind: ClockKind
    at: datetime
    seconds: int


def _clock(game: Game) -> Clock | None:
    play, settings = game.play, game.setup.settings
    if game.paused or game.phase in ("finished", "void"):
        return None
    if play.holds:
        return Clock("case", settings.referee_seconds, play.holds[0].id) if game.online else None
    if play.phase == "calling" and play.round.timer_at:
        return Clock("timer", settings.timer_seconds)
    if not game.online:
        return None
    if play.phase == "revealing":
        return Clock("appeal", settings.challenge_seconds)
    if call := play.open_call:
        return Clock("challenge", settings.challenge_seconds, call.seat)
    if len(play.drawn) == len(play.active):
        return Clock("drop", settings.drop_seconds)
    return Clock("idle", settings.idle_seconds, play.phase)


def deadline(game: Game) -> Deadline | None:
    """A clock runs from the command that set it going, or from the last that started it afresh."""
    clock = _clock(game)
    if clock is None:
        return None
    while game.previous and _clock(game.previous) == clock:
        if any(isinstance(entry.event, GameRewound | ClockRestarted | PlayerForfeited) for entry in game.entries):
            break
        game = game.previous
    return Deadline(clock.kind, game.entries[0].at + timedelta(seconds=clock.seconds), clock.seconds)


def _running(turn: Turn) -> Deadline:
    due = deadline(turn.before)
    if due is None:
        raise NotNow("no_clock", "No clock is running.")
    return due


@rule(RestartClock, begins_with=[ClockRestarted], online=SERVER, phases=UNFINISHED, when_held=True)
def restart_clock(turn: Turn, command: RestartClock) -> None:
    _running(turn)
    turn.emit(ClockRestarted())


@rule(
    Lapse,
    begins_with=[
        TilesDrawn,
        TimerStarted,
        TilesDropped,
        PlayerBusted,
        WordScored,
        CaseSettled,
        CardsRevealed,
        GameFinished,
    ],
    online=SERVER,
    phases=UNFINISHED,
    when_held=True,
)
def lapse(turn: Turn, command: Lapse) -> None:
    due, play = _running(turn), turn.play
    if turn.world.now < due.at:
        raise NotNow("no_clock", "The clock has not run out.")
    match due.kind:
        case "idle" if play.phase == "drawing":
            draw_for(turn, tuple(seat for seat in play.active if seat not in play.drawn))
        case "idle":
            start_timer_for_all(turn)
        case "drop":
            drop_dealt_tiles(turn)
        case "timer":
            for seat in play.silent:
                bust(turn, seat, "timeout")
            clean_up_if_done(turn)
        case "challenge":
            assert play.open_call is not None
            score_word(turn, play.open_call)
        case "case" if play.holds[0].kind == "challenge":
            settle_by_list(turn, play.holds[0])
        case "case":
            settle_appeal(turn, play.holds[0], "upheld", "clock")
        case "appeal":
            finish_online(turn)
