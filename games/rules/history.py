"""Folding events into a game. A fold never refuses: the log is the truth."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import Any, TypeVar

from msgspec.structs import replace

from eventlog.facts import Entry, Event
from games.rules.events import GameCreated, GameRewound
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


def evolve(game: Game, entry: Entry) -> Game:
    event = entry.event
    if outside := _GAME_FOLDS.get(type(event)):
        game = outside(game, event, entry)
    inside = _PLAY_FOLDS.get(type(event))
    return replace(game, version=entry.seq, play=inside(game.play, event, entry) if inside else game.play)


def begin_command(game: Game) -> Game:
    return replace(game, previous=game)


def end_command(game: Game, entries: tuple[Entry, ...]) -> Game:
    """A command that changed the state of play, other than by a plain rewind, becomes a step of the trail."""
    before = game.previous
    assert before is not None
    if game.play is before.play or isinstance(entries[0].event, GameRewound):
        return replace(game, entries=entries)
    return replace(game, entries=entries, trail=Step(entries, before, game.trail))


def start(entry: Entry) -> Game:
    setup = entry.event
    assert isinstance(setup, GameCreated)
    pouch, deck = len(board_of(setup.tile_set.tiles)), len(setup.tile_set.cards)
    return Game(setup, Play(pouch, deck, seats=(Seat(),) * len(setup.players)), entry.seq, (entry,))


def by_command(entries: Iterable[Entry]) -> Iterator[tuple[Entry, ...]]:
    return (tuple(group) for _, group in groupby(entries, key=lambda entry: entry.command))


def replay(entries: Iterable[Entry], game: Game | None = None) -> Game:
    """Fold a log from its start, or fold whole commands on to `game`."""
    for command in by_command(entries):
        if game is None:
            game = start(command[0])
            continue
        game = begin_command(game)
        for entry in command:
            game = evolve(game, entry)
        game = end_command(game, command)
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


def struck_out(game: Game) -> set[int]:
    """The `seq` of every event of play that a rewind has taken back."""
    played = {entry.seq for moment in moments(game) if moment.trail for entry in moment.trail.entries}
    return played - {entry.seq for step in steps(game) for entry in step.entries}
