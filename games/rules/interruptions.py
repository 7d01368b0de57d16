"""Pausing, resuming and voiding. All are outside play."""

from msgspec.structs import replace

from eventlog.facts import Entry
from eventlog.refusals import NotNow
from games.rules.commands import Pause, Resume, Void
from games.rules.events import GamePaused, GameResumed, GameVoided
from games.rules.history import fold_game
from games.rules.rulebook import (
    ALWAYS,
    REFEREE,
    UNFINISHED,
    rule,
)
from games.rules.state import Game
from games.rules.turn import Turn, reason_given


@rule(Pause, begins_with=[GamePaused], table=REFEREE, online=REFEREE, phases=UNFINISHED, when_held=True)
def pause(turn: Turn, command: Pause) -> None:
    if turn.game.paused:
        raise NotNow("game_paused", "The game is already paused.")
    turn.emit(GamePaused(reason_given(command.reason, "A pause")))


@rule(Resume, begins_with=[GameResumed], table=REFEREE, online=REFEREE, phases=ALWAYS, when_held=True)
def resume(turn: Turn, command: Resume) -> None:
    if not turn.game.paused:
        raise NotNow("not_paused", "The game is not paused.")
    turn.emit(GameResumed(reason_given(command.reason, "Resuming")))


@rule(Void, begins_with=[GameVoided], table=REFEREE, online=REFEREE, phases=ALWAYS, when_held=True)
def void(turn: Turn, command: Void) -> None:
    turn.emit(GameVoided(reason_given(command.reason, "Voiding a game")))


@fold_game(GamePaused)
def _paused(game: Game, event: GamePaused, entry: Entry) -> Game:
    return replace(game, paused=True)


@fold_game(GameResumed)
def _resumed(game: Game, event: GameResumed, entry: Entry) -> Game:
    return replace(game, paused=False)


@fold_game(GameVoided)
def _voided(game: Game, event: GameVoided, entry: Entry) -> Game:
    return replace(game, voided=True, paused=False)
