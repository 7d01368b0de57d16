"""Folding events into a game. A fold never refuses: the log is the truth."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any, TypeVar

from msgspec.structs import replace

from eventlog.facts import Entry, Event
from games.rules.events import CaseSettled, GameCreated, GameRewound, RoundCorrected
from games.rules.state import Game, Play, Seat, Step
from games.rules.tiles import board_of

E = TypeVar("E", bound=Event)
GameFold = Callable[[Game, E, Entry], Game]
PlayFold = Callable[[Play, E, Entry], Play]

_GAME_FOLDS: dict[type[Event], GameFold[Any]] = {}
_PLAY_FOLDS: dict[type[Event], PlayFold[Any]] = {}


def fold(event: type[E]) -> Callable[[PlayFold[E]], PlayFold[E]]:
    """Register what an event does to the state of play."""
    return lambda function: _PLAY_FOLDS.setdefault(event, function)


def fold_game(event: type[E]) -> Callable[[GameFold[E]], GameFold[E]]:
    """Register what an event does outside play. An event may have both kinds of fold."""
    return lambda function: _GAME_FOLDS.setdefault(event, function)


def changes_play(event: Event) -> bool:
    return type(event) in _PLAY_FOLDS


def is_outside_play(event: Event) -> bool:
    """Whether all that it changes is beyond the reach of a rewind."""
    return type(event) in _GAME_FOLDS and not changes_play(event)


def evolve(game: Game, entries: Sequence[Entry], before: Game) -> Game:
    """Fold events of the command that began at `before`."""
    play = game.play
    for entry in entries:
        event = entry.event
        if outside := _GAME_FOLDS.get(type(event)):
            game = outside(replace(game, play=play, previous=before), event, entry)
            play = game.play
        if inside := _PLAY_FOLDS.get(type(event)):
            play = inside(play, event, entry)
    return replace(game, version=entries[-1].seq, play=play, previous=before)


def end_command(game: Game, entries: tuple[Entry, ...], before: Game) -> Game:
    """A command that moved play on becomes a step of the trail."""
    if game.play is before.play or _only_revises(entries):
        return replace(game, entries=entries)
    return replace(game, entries=entries, trail=Step(entries, before, game.trail))


def _only_revises(entries: tuple[Entry, ...]) -> bool:
    """A plain rewind, a correction or a reversal: each changes earlier play, and is not itself there to be undone."""
    first = entries[0].event
    if isinstance(first, CaseSettled) and first.kind in ("protest", "correction"):
        return not any(isinstance(entry.event, GameRewound) for entry in entries)
    return isinstance(first, GameRewound | RoundCorrected)


def start(entry: Entry) -> Game:
    setup = entry.event
    assert isinstance(setup, GameCreated)
    pouch, deck = len(board_of(setup.tile_set.tiles)), len(setup.tile_set.cards)
    return Game(setup, Play(pouch, deck, seats=(Seat(),) * len(setup.players)), entry.seq, (entry,))


def by_command(entries: Iterable[Entry]) -> Iterator[tuple[Entry, ...]]:
    return (tuple(group) for _, group in groupby(entries, key=attrgetter("command")))


def replay(entries: Iterable[Entry], game: Game | None = None) -> Game:
    """Fold a log from its start, or fold whole commands on to `game`."""
    for command in by_command(entries):
        game = end_command(evolve(game, command, game), command, game) if game else start(command[0])
    assert game is not None
    return game


def moments(game: Game | None) -> Iterator[Game]:
    """The game at the end of each command, latest first, struck-out ones included."""
    while game is not None:
        yield game
        game = game.previous


def steps(game: Game) -> Iterator[Step]:
    """The commands of play that stand, latest first."""
    step = game.trail
    while step is not None:
        yield step
        step = step.earlier


def log_of(game: Game) -> list[Entry]:
    return [entry for moment in reversed(list(moments(game))) for entry in moment.entries]
